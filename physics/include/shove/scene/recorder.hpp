#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>

#include <shove/scene/scene.hpp>
#include <shove/world.hpp>

namespace shove::scene {

/// Keeps a world's last seconds, with every call that the game made, as a scene that replays
/// exactly:
///
///     #include <shove/scene/recorder.hpp>
///     shove::scene::Recorder recorder(world, 10);
///     recorder.save("bug.json");
///
/// It follows World::restore, and keeps only the steps that led to the present. It may outlive the
/// world.
class Recorder {
 public:
  /// 64 MiB.
  static constexpr std::size_t default_max_bytes = std::size_t{64} << 20U;

  /// Keeps from `seconds` to a quarter more, or less where that would take over `max_bytes`. It
  /// always holds one copy of the bodies. Throws Error unless `seconds` is positive and finite.
  explicit Recorder(World& world, double seconds = 10, std::size_t max_bytes = default_max_bytes);
  /// The old recorder may only be assigned or destroyed.
  Recorder(Recorder&&) noexcept = default;
  Recorder& operator=(Recorder&&) noexcept = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() = default;

  /// Optional. Bodies that share a name become "crate", "crate-2" and so on. An empty name takes
  /// the name back. Any id is taken, and bytes that are not UTF-8 become U+FFFD.
  void name(BodyId id, std::string name);

  /// What has been kept, up to now. Recording goes on.
  [[nodiscard]] Scene scene() const;
  /// Throws as scene::save does.
  void save(const std::filesystem::path& path) const;
  /// About the memory that it holds, in bytes.
  [[nodiscard]] std::size_t bytes() const;

 private:
  class Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace shove::scene
