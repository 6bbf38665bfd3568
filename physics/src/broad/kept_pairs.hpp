#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/links.hpp"
#include "broad/nearby.hpp"

namespace shove::detail {

/// Keeps each body linked to all that its reach may touch.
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
  /// Finds all its neighbours afresh.
  void search(std::uint32_t slot);

  State& state_;
  Nearby near_;
  std::vector<Link> merged_;
  Buffer<Change> changes_;
};

}  // namespace shove::detail
