#pragma once

#include <optional>
#include <span>
#include <vector>

#include "narrow/body_geometry.hpp"
#include "solver/island.hpp"
#include "solver/kernel_loop.hpp"

namespace shove::detail {

/// Gives a constraint to each two solid parts that can meet in this step: their swept boxes
/// overlap, and their gap is less than their two reaches. That is a matter of geometry alone, and
/// new constraints take their colours in the order of their bodies' ranks. So neither the caches
/// nor the sensors change what is admitted.
class Admission {
 public:
  Admission(State& state, Frame& frame, KernelLoop& loop)
      : state_(state), frame_(frame), loop_(loop) {}

  /// At the start of a step, for all the awake bodies.
  void admit_watched();

  /// For bodies whose reach has grown since. Appends the new constraints to `changed`, with those
  /// that they have joined to a crowd.
  void admit_around(std::span<const std::uint32_t> slots, Marks& changed);

  /// Removes the constraints that the kernel has found to be out of reach.
  void retire(std::span<const Listed> prepared);

 private:
  struct Candidate {
    ConstraintKey key;
    bool bad_start = false;
    std::uint32_t contact = none;
  };

  /// Lists the pair's new constraints. Returns its gap for the watch list, or nothing if it has all
  /// that it can need. `a` is the lower slot;
  std::optional<Gap> consider(std::uint32_t a, std::uint32_t b, WatchedPair::Known known);
  float consider_parts(std::uint32_t a, std::uint32_t b, std::uint32_t contact, float near);
  void consider_links(std::uint32_t slot);
  void list(ConstraintKey key, float distance, std::uint32_t contact);
  [[nodiscard]] bool is_full(std::uint32_t slot) const;
  /// `changed` is null before the passes, when a pair's last load can still start them.
  void admit_listed(Marks* changed);
  void join_crowds(const ConstraintKey& key, Marks* changed);

  State& state_;
  Frame& frame_;
  KernelLoop& loop_;
  Buffer<Listed> due_;
  std::vector<Candidate> candidates_;
  std::vector<std::pair<float, ConstraintKey>> near_parts_;
  std::vector<Gap> near_gaps_;
  Marks taken_parts_;
  Marks distant_;
  Slots retired_;
  Island joiners_;
};

}  // namespace shove::detail
