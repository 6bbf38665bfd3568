#pragma once

#include "solver/problem.hpp"

// Lines are straight where shapes are not, so a hard jam can overshoot its resting place from side
// to side. Such an island is under-relaxed: it makes only a fraction of its moves, which halves
// whenever they turn back, and slowly grows again while they do not.

namespace shove::detail {

/// For the moves that the solver proposes. It is 0 if the input has changed or a body gets along.
[[nodiscard]] std::uint32_t relaxation_of(const Problem& problem);
/// 1 for level 0.
[[nodiscard]] float fraction_at(std::uint32_t level);

}  // namespace shove::detail
