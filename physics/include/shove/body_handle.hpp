#pragma once

#include <memory>

#include <shove/body.hpp>
#include <shove/world.hpp>

namespace shove {

/// Owns a body, and removes it when destroyed. It may outlive the world.
class BodyHandle {
 public:
  BodyHandle() = default;
  /// Adds the body; throws as World::add does.
  BodyHandle(World& world, const BodyDef& body);
  BodyHandle(BodyHandle&& other) noexcept;
  BodyHandle& operator=(BodyHandle&& other) noexcept;
  BodyHandle(const BodyHandle&) = delete;
  BodyHandle& operator=(const BodyHandle&) = delete;
  ~BodyHandle();

  /// Null when the handle is empty.
  [[nodiscard]] BodyId id() const { return id_; }
  /// Removes the body now.
  void reset() noexcept;
  /// Empties the handle and leaves the body in the world.
  BodyId release() noexcept;

 private:
  std::weak_ptr<detail::Engine> engine_;
  BodyId id_;
};

}  // namespace shove
