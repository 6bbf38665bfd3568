#pragma once

#include "solver/problem.hpp"

// The direct solver's fast paths. Each returns false if it does not apply, with the moves as they
// were predicted and the impulses as they were.

namespace shove::detail {

/// Calls `solve` with the count, as a constant for the commonest sizes, so that its loops unroll.
auto with_small_constant(std::size_t count, auto solve) {
  switch (count) {
    case 1:
      return solve(std::integral_constant<std::size_t, 1>());
    case 2:
      return solve(std::integral_constant<std::size_t, 2>());
    case 3:
      return solve(std::integral_constant<std::size_t, 3>());
    case 4:
      return solve(std::integral_constant<std::size_t, 4>());
    default:
      return solve(count);
  }
}

/// One slow pair overlaps, and parting it by its MTV disturbs nothing else.
[[nodiscard]] bool solve_lone_pair(Problem& problem);

/// Few constraints push: it guesses that they are those that are violated or pushed in the last
/// step, and corrects the guess a few times. For islands without couplings, drivers or bad starts.
[[nodiscard]] bool solve_block(Problem& problem);

}  // namespace shove::detail
