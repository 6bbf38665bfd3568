#pragma once

#include "solver/problem.hpp"

// The direct solver's fast paths. Each returns false if it does not apply, with the moves as they
// were predicted and the impulses as they were.

namespace shove::detail {

/// One slow pair overlaps, and parting it by its MTV disturbs nothing else.
[[nodiscard]] bool solve_lone_pair(Problem& problem);

/// Few constraints push: it guesses that they are those that are violated or pushed in the last
/// step, and corrects the guess a few times. For islands without couplings, drivers or bad starts.
[[nodiscard]] bool solve_block(Problem& problem);

}  // namespace shove::detail
