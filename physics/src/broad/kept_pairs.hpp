#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "simd/kernels.hpp"
#include "storage/state.hpp"

namespace shove::detail {

[[nodiscard]] const Kernels& kernels_for(const Settings& settings);

/// Replaces `found` with the slots whose margin boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, Nearby& found);
void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found);

/// Null if the two are not linked.
[[nodiscard]] inline Link* find_link(State& state, std::uint32_t from, std::uint32_t to) {
  // A binary search without branches, which a processor could only guess at.
  Link* first = state.links.column(state.bodies[from].links);
  std::size_t count = state.bodies[from].links.count;
  for (; count > 1; count -= count / 2)
    first = first[count / 2].other <= to ? first + count / 2 : first;
  return count == 1 && first->other == to ? first : nullptr;
}
/// Links two bodies, unless they are linked already.
void link(State& state, std::uint32_t a, std::uint32_t b);
/// They must be linked, and not in contact.
void unlink(State& state, std::uint32_t a, std::uint32_t b);

[[noreturn]] void refuse_pairs(const State& state);
/// Call before anything that may link one more body to all the others.
inline void check_pair_limit(const State& state) {
  if (state.link_count / 2 > state.max_pairs) refuse_pairs(state);
}

/// Keeps each body linked to all that its reach may touch. Walls are not linked to walls.
class KeptPairs {
 public:
  explicit KeptPairs(State& state) : state_(state) {}

  /// For a body that is new to the broad phase.
  void enter(std::uint32_t slot);
  /// Its contacts must have ended.
  void leave(std::uint32_t slot);
  /// Call after each change of the reach of a body that is no wall.
  void fit(std::uint32_t slot) {
    check_pair_limit(state_);
    const Aabb& margin = state_.bodies[slot].margin_box;
    const Aabb& reach = state_.reaches[slot];
    if (state_.settings.broad_phase == BroadPhase::brute_force ||
        loose_margin * (reach.max.x - reach.min.x + state_.bodies[slot].width) <
            margin.max.x - margin.min.x) {
      refit(slot);
    } else if (!encloses(margin, reach)) {
      follow(slot);
    }
  }
  /// Gives the body a fresh margin and finds its neighbours again.
  void refit(std::uint32_t slot);
  /// Sets its reach to that of a body at rest, and fits it.
  void settle(std::uint32_t slot);

 private:
  /// As refit, but touches only the links that change.
  void follow(std::uint32_t slot);
  void relink(std::uint32_t slot);

  State& state_;
  Nearby near_;
  std::vector<Link> merged_;
};

}  // namespace shove::detail
