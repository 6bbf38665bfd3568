#pragma once

#include <algorithm>
#include <cmath>

#include "bench/workload.hpp"

// Workloads that press about `count` bodies together. docs/performance.md describes each.

namespace shove::bench {

/// A walker's velocity in that direction.
[[nodiscard]] inline Vec2 walk_along(Vec2 way) {
  return way * (walking_speed / std::max(std::sqrt(way.x * way.x + way.y * way.y), 1e-3F));
}

[[nodiscard]] Workload make_siege(std::size_t count);
[[nodiscard]] Workload make_swarm(std::size_t count);
/// The peers know no softness and no `pushed_by`, and run these two without.
[[nodiscard]] Workload make_soft_swarm(std::size_t count);
[[nodiscard]] Workload make_survivors(std::size_t count);
[[nodiscard]] Workload make_bullets(std::size_t count);
[[nodiscard]] Workload make_doorway(std::size_t count);
[[nodiscard]] Workload make_ram(std::size_t count);
[[nodiscard]] Workload make_charge(std::size_t count, float speed);
[[nodiscard]] Workload make_brawl(std::size_t count);
[[nodiscard]] Workload make_dead_end(std::size_t count);
[[nodiscard]] Workload make_snakes(std::size_t count);
[[nodiscard]] Workload make_ghosts(std::size_t count);
[[nodiscard]] Workload make_pile(std::size_t count);
[[nodiscard]] Workload make_covered(std::size_t count);

}  // namespace shove::bench
