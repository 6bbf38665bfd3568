#pragma once

#include <vector>

#include <shove/query.hpp>

#include "geometry/validation.hpp"
#include "narrow/body_geometry.hpp"
#include "world/engine.hpp"

namespace shove::detail {

/// What a query holds against the world: a shape, or a point if the call has none.
class Probe {
 public:
  /// Checks the call, and tells the journals of it.
  Probe(const World& world, const QueryCall& call)
      : engine_(*WorldAccess::engine(world)), call_(call) {
    check_magnitude("position", call.pose.position);
    check_magnitude("move", call.move);
    if (call.shape != nullptr) {
      local_box_ = bounding_box(*call.shape, {{0, 0}, call.pose.angle});
      rotation_ = Vec2(rotation_of(call.pose.angle));
    }
    engine_.tell_journals([&](Journal& journal) { journal.queried(world, call); });
  }

  [[nodiscard]] const State& state() const { return engine_.state; }
  [[nodiscard]] const QueryCall& call() const { return call_; }
  [[nodiscard]] Aabb local_box() const { return local_box_; }
  [[nodiscard]] Aabb box() const { return shifted(local_box_, call_.pose.position); }
  [[nodiscard]] DVec2 offset_from(std::uint32_t slot) const {
    return DVec2(call_.pose.position) - DVec2(state().bodies[slot].position);
  }

  /// The bodies near `box` that pass the filter, in any order. Valid until `scratch` is used again.
  [[nodiscard]] Slots& candidates(const Aabb& box, bool with_sides,
                                  Nearby Engine::* scratch = &Engine::near) const {
    Nearby& near = engine_.*scratch;
    find_near_in_any_order(state(), box, near);
    const QueryFilter& filter = call_.filter;
    const std::uint32_t ignored = state().holds(filter.ignore) ? filter.ignore.index : none;
    const std::uint32_t* end = std::remove_if(near.begin(), near.end(), [&](std::uint32_t slot) {
      if (slot < side_count) return !with_sides || !filter.bounds;
      const Options& options = state().options[slot];
      const bool may_be_off = options.mask == 0 || (options.flags & Options::attached) != 0;
      return slot == ignored || (options.layers & filter.mask) == 0 ||
             (!filter.sensors && has_bit(state().sensor_bits, slot)) ||
             (may_be_off && !state().is_on(slot));
    });
    near.resize(end - near.begin());
    return near;
  }

  /// Calls visit(obstacle, part of the body, hull of the probe) for each two convex parts.
  template <typename Visit>
  void for_each_obstacle(std::uint32_t slot, Visit visit) const {
    const std::size_t own_parts = call_.shape != nullptr ? part_count(*call_.shape) : 1;
    for (std::size_t own = 0; own < own_parts; ++own) {
      const Hull hull = call_.shape != nullptr ? hull_of(*call_.shape, own, rotation_)
                                               : simple_hull({0, 0}, 0, {1, 0});
      for (std::size_t part = 0; part < part_count(state(), slot); ++part) {
        visit(Obstacle(state(), slot, part, hull), part, hull);
      }
    }
  }

 private:
  Engine& engine_;
  QueryCall call_;
  Aabb local_box_;
  DVec2 rotation_{1, 0};
};

}  // namespace shove::detail
