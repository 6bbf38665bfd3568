#include <shove/body_handle.hpp>

#include <utility>

#include "world/engine.hpp"

namespace shove {

BodyHandle::BodyHandle(World& world, const BodyDef& body)
    : engine_(detail::WorldAccess::engine(world)),
      id_(world.add(body)),
      serial_(detail::WorldAccess::engine(world)->state.serials[id_.index]) {}

BodyHandle::BodyHandle(BodyHandle&& other) noexcept
    : engine_(std::move(other.engine_)),
      id_(std::exchange(other.id_, {})),
      serial_(other.serial_) {}

BodyHandle& BodyHandle::operator=(BodyHandle&& other) noexcept {
  if (this != &other) {
    reset();
    engine_ = std::move(other.engine_);
    id_ = std::exchange(other.id_, {});
    serial_ = other.serial_;
  }
  return *this;
}

BodyHandle::~BodyHandle() { reset(); }

void BodyHandle::reset() noexcept {
  std::shared_ptr<detail::Engine> engine = engine_.lock();
  const BodyId id = release();
  if (engine != nullptr && engine->state.holds(id) && engine->state.serials[id.index] == serial_)
    detail::WorldAccess::view(std::move(engine)).remove(id);
}

BodyId BodyHandle::release() noexcept {
  engine_.reset();
  return std::exchange(id_, {});
}

}  // namespace shove
