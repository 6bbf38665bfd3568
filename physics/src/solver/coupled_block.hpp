#pragma once

#include "solver/problem.hpp"

namespace shove::detail {

/// The block solve for a small island whose bodies turn or rub, and that has no drivers, links or
/// bad starts. It guesses from the last step which points push and which contacts slide, solves
/// Coulomb's law exactly for that guess, and corrects the guess a few times.
///
/// It prepares only the couplings that it needs. False if it finds no answer, or a turn reaches its
/// limit; the moves are then as predicted.
[[nodiscard]] bool solve_coupled_block(Problem& problem);

}  // namespace shove::detail
