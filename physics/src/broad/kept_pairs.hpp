#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simd/kernels.hpp"
#include "storage/state.hpp"

namespace shove::detail {

[[nodiscard]] const Kernels& kernels_for(const Settings& settings);

/// Replaces `found` with the slots whose margin boxes overlap `box`, sides included, in order.
void find_near(const State& state, const Aabb& box, Nearby& found);
void find_near_in_any_order(const State& state, const Aabb& box, Nearby& found);

/// Null if the two are not linked.
[[nodiscard]] Link* find_link(State& state, std::uint32_t from, std::uint32_t to);
/// Links two bodies, unless they are linked already.
void link(State& state, std::uint32_t a, std::uint32_t b);
/// Unless they are in contact. They must be linked.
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
  void fit(std::span<const std::uint32_t> slots);
  void fit(std::uint32_t slot) { fit({&slot, 1}); }
  /// Gives the body a fresh margin and finds its neighbours again.
  void refit(std::uint32_t slot);
  /// Sets its reach to that of a body at rest, and fits it.
  void settle(std::uint32_t slot);

 private:
  /// A pair whose margins have met, or with `parted_bit` in `other`, parted.
  struct Change {
    std::uint32_t slot = 0;
    std::uint32_t other = 0;
  };

  /// As refit, but only notes the links that change. False, with nothing done, where that would not
  /// be sooner.
  bool follow(std::uint32_t slot);
  /// Many at once, so that their scattered links can be fetched ahead.
  void make_changes();
  /// Fetches what three later slots will need.
  void look_ahead(std::uint32_t far, std::uint32_t nearer, std::uint32_t next);
  void relink(std::uint32_t slot);

  State& state_;
  Nearby near_;
  std::vector<Link> merged_;
  Buffer<Change> changes_;
};

}  // namespace shove::detail
