#pragma once

#include "solver/problem.hpp"

namespace shove::detail {

/// Solves an island in which few rows push, exactly, by guessing that they are those in `likely`, a
/// bit for each. False if a few corrections do not find them, or if they nearly repeat each other;
/// the moves are then undefined.
///
/// The island must hold no moving infinite mass and no bad start.
[[nodiscard]] bool solve_small_jam(Problem& problem, std::uint64_t likely);

}  // namespace shove::detail
