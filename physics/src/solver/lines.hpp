#pragma once

#include "solver/rails.hpp"

// Chooses the lines of the constraints that the kernels cannot, and chooses them again.

namespace shove::detail {

/// Gives each unprepared constraint its line, on the near side of where the bodies start. A pair
/// with compounds gets a constraint for each two parts that may meet.
class LineFinder {
 public:
  /// The problem's constraints may be this object's own afterwards.
  void prepare(Problem& problem, Rails& rails);
  /// Once solved: gives each of the pairs that `prepare` was given its total impulse and hardest
  /// push. If the island is coupled, `grips` gets theirs.
  void finish(const Problem& problem, std::span<Constraint> pairs, Grip* grips) const;

 private:
  struct NearParts {
    double distance = 0;
    std::size_t part_a = 0;
    std::size_t part_b = 0;

    auto operator<=>(const NearParts&) const = default;
  };

  /// Gives each pair of parts, and each rail, constraints of its own.
  [[gnu::noinline]] void split(Problem& problem, Rails* rails);
  void add_parts(const Problem& problem, Constraint& pair);

  Buffer<NearParts> near_parts_;
  Buffer<Constraint> constraints_;
  Buffer<std::uint32_t> ends_;  ///< By pair: the end of its part of those. Empty without compounds.
};

/// A line that was chosen for one path can block another that is clear. Chooses such lines again
/// for the moves as solved, and says whether there were any.
bool replace_stale_lines(Problem& problem);

/// `gap` is the true one along `normal` at the start.
void set_line(const Problem& problem, Constraint& constraint, Vec2 normal, float gap);

}  // namespace shove::detail
