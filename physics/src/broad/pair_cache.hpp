#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/nearby.hpp"
#include "broad/pair_lists.hpp"

namespace shove::detail {

/// Keeps each body paired with all that its swept box may touch.
class PairCache {
 public:
  explicit PairCache(State& state) : state_(state) {}

  /// For a body that is new to the broad phase.
  void enter(std::uint32_t slot);
  /// Its contacts must have ended.
  void leave(std::uint32_t slot);
  /// Call after each change of the swept box of a body that is no wall. For several
  /// bodies it may throw as check_pair_limit does.
  void fit(std::span<const std::uint32_t> slots);
  void fit(std::uint32_t slot) { fit({&slot, 1}); }
  /// Gives the body a fresh fat box and finds its neighbours again.
  void refit(std::uint32_t slot);
  /// Brings State::pile_bits up to date, for a step.
  void find_piles();
  /// See State::roaming_bits.
  void set_roaming(std::uint32_t slot, bool roaming);
  /// Sets its swept box to that of a body at rest, and fits it.
  void settle(std::uint32_t slot);

 private:
  /// A pair whose fat boxes have met, or with `parted_bit` in `other`, parted.
  struct Change {
    std::uint32_t slot = 0;
    std::uint32_t other = 0;
  };

  /// As refit, but only notes the pairs that change. False, with nothing done, where that would not
  /// be sooner.
  bool follow(std::uint32_t slot);
  /// Many at once, so that their scattered pairs can be fetched ahead.
  void make_changes();
  /// Fetches what three later slots will need.
  void look_ahead(std::uint32_t far, std::uint32_t nearer, std::uint32_t next);
  /// Takes out of `near_` those that roam, or that masks or a pile keep from the body.
  void drop_unpaired(std::uint32_t slot);
  /// Finds all its neighbours afresh.
  void search(std::uint32_t slot);

  State& state_;
  Nearby near_;
  std::vector<CachedPair> merged_;
  Buffer<Change> changes_;
  Slots changed_piles_;
};

}  // namespace shove::detail
