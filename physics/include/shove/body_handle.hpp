#pragma once

#include <memory>

#include <shove/body.hpp>
#include <shove/world.hpp>

namespace shove {

/// Owns a body, and removes it when destroyed. It may outlive the world. If World::restore
/// undoes the body, the handle leaves alone any other that is given its id.
class BodyHandle {
 public:
  /// An empty handle.
  BodyHandle() = default;
  /// Adds the body; throws as World::add does.
  BodyHandle(World& world, const BodyDef& body);
  /// Leaves `other` empty.
  BodyHandle(BodyHandle&& other) noexcept;
  /// First removes the body that this one owned.
  BodyHandle& operator=(BodyHandle&& other) noexcept;
  BodyHandle(const BodyHandle&) = delete;
  BodyHandle& operator=(const BodyHandle&) = delete;
  ~BodyHandle();

  /// Null when the handle is empty. Stale if the body broke, or was removed by its id.
  [[nodiscard]] BodyId id() const { return id_; }
  /// Removes the body now, if it still exists, and empties the handle.
  void reset() noexcept;
  /// Empties the handle and leaves the body in the world.
  BodyId release() noexcept;

 private:
  std::weak_ptr<detail::Engine> engine_;
  BodyId id_;
  std::uint64_t serial_ = 0;
};

}  // namespace shove
