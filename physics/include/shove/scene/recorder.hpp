#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <string_view>

#include <shove/scene/scene.hpp>
#include <shove/world.hpp>

namespace shove::scene {

namespace record {
class Logger;
}

/// For Recorder::stream.
struct StreamOptions {
  /// Lets the editor pause the game, step it and change its bodies. World::step waits while paused.
  bool control = false;
  /// Called about a hundred times a second during that wait, to keep a window alive. It must not
  /// step or restore the world. Returning false ends the pause.
  std::function<bool()> while_paused = {};
  /// That of `shove-editor --listen PORT`. 0: whichever of the user's editors began to listen last.
  std::uint16_t port = 0;
};

/// How a Recorder fares.
struct RecorderStatus {
  double seconds = 0;  ///< What it holds now.
  /// Why that is less than was asked, as Scene::caveat will say. Empty if it is not, or only
  /// because the recorder is young.
  std::string shortfall;
  bool watched = false;  ///< An editor takes its stream.
  std::string error;     ///< Why it has stopped appending or streaming, or empty.
};

/// Keeps a world's last seconds, with every call that the game made, as a scene that replays
/// exactly:
///
///     #include <shove/scene/recorder.hpp>
///     shove::scene::Recorder recorder(world, 10);
///     recorder.save("bug.shove");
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

  /// Leaves a note at the present step, about that body if one is given. Any id is taken.
  void mark(std::string_view text, BodyId body = {});

  /// What has been kept, up to now, with every call as a script entry of some 400 bytes. Recording
  /// goes on.
  [[nodiscard]] Scene scene() const;
  /// The ending `.shove` gives a compact recording. Throws as scene::save does.
  void save(const std::filesystem::path& path) const;
  /// The bytes of such a compact recording, for a game that writes its own files.
  [[nodiscard]] std::string to_bytes() const;
  /// As `save`, on a thread of its own, of what is kept now. The future gives any Error, and waits
  /// for the file when it is destroyed.
  [[nodiscard]] std::future<void> save_in_background(std::filesystem::path path) const;
  /// Writes what is kept and all that follows to a `.shove` file as the game runs, so that a crash
  /// loses under a second. An empty path stops. A file that is there becomes NAME.previous.shove,
  /// that one NAME.previous-2.shove, and so on: up to nine runs and 1 GiB, and always the last run
  /// and the last crash. Throws Error, and loses no run, if the file cannot be made.
  void append_to(const std::filesystem::path& path);
  /// Sends the same to the user's `shove-editor --listen`, whenever there is one. It opens no port.
  /// Throws Error in a build with SHOVE_LIVE off.
  void stream(StreamOptions options = {});
  /// Ends what `stream` began.
  void stop_streaming();

  /// How much it holds, and whether writing or streaming has failed.
  [[nodiscard]] RecorderStatus status() const;
  /// About the memory that it holds, in bytes.
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// For the binding that streams from a page.
  friend record::Logger& logger_of(Recorder& recorder);

  class Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace shove::scene
