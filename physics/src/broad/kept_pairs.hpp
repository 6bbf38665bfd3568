#pragma once

#include <cstdint>
#include <vector>

#include "storage/state.hpp"

namespace shove::detail {

[[nodiscard]] const Kernels& kernels_for(const Settings& settings);

/// Replaces `found` with the slots whose margin boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, std::vector<std::uint32_t>& found);

/// Null if the two are not linked.
[[nodiscard]] Link* find_link(State& state, std::uint32_t from, std::uint32_t to);
/// Links two bodies, unless they are linked already.
void link(State& state, std::uint32_t a, std::uint32_t b);

/// Keeps each body linked to all that its reach may touch. Walls are not linked to walls.
class KeptPairs {
 public:
  explicit KeptPairs(State& state) : state_(state) {}

  /// For a body that is new to the broad phase.
  void enter(std::uint32_t slot);
  /// Its contacts must have ended.
  void leave(std::uint32_t slot);
  /// Call after each change of `reach`.
  void fit(std::uint32_t slot) {
    if (!encloses(state_.bodies[slot].margin_box, state_.reaches[slot]) ||
        state_.settings.broad_phase == BroadPhase::brute_force) {
      refit(slot);
    }
  }
  /// Gives the body a fresh margin and finds its neighbours again.
  void refit(std::uint32_t slot);
  /// Sets `reach` to that of a body at rest, and fits it.
  void settle(std::uint32_t slot);

 private:
  void relink(std::uint32_t slot);

  State& state_;
  std::vector<std::uint32_t> near_;
  std::vector<Link> merged_;
};

}  // namespace shove::detail
