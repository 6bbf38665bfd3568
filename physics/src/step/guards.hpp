#pragma once

#include <span>

#include "storage/frame.hpp"
#include "storage/marks.hpp"

namespace shove::detail {

/// What `pushed_by` keeps from pushing a body may not push it with a crate either. This looks back
/// from each guarded body, along the bodies that may push it, for one that drives them at it and
/// may not. The guarded body then yields to none of that row in this step. If it is walking into
/// the row it must still feel the row's weight, so there it is the last crate that does not yield.
class Guards {
 public:
  Guards(State& state, const Frame& frame) : state_(state), frame_(frame) {}

  /// Starts from those of these prepared constraints that have trait::guarded. Returns the ones
  /// that it has given a shield, which must be prepared again.
  std::span<const std::uint32_t> raise(std::span<const std::uint32_t> ids);
  /// At the end of the step.
  void lower();

 private:
  /// A constraint by which a guarded body may be pushed.
  struct Approach {
    std::uint32_t pushed_by = 0;
    bool walking = false;
    std::uint64_t order = 0;
    std::uint32_t colour = 0;
    std::uint32_t slot = 0;
    std::uint32_t id = 0;

    auto operator<=>(const Approach&) const = default;
  };

  /// Whether the constraint passes a forbidden push on to `slot`.
  bool is_driven(const Approach& approach, std::uint32_t id, std::uint32_t slot,
                 std::uint32_t depth);
  void shield(std::uint32_t id, std::uint32_t slot);

  State& state_;
  const Frame& frame_;
  Buffer<Approach> approaches_;
  // Twice a constraint's id, and one more for the push on b.
  Marks seen_;
  Marks driven_;
  Slots shielded_;
};

}  // namespace shove::detail
