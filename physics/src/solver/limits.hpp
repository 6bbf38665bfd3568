#pragma once

#include <vector>

#include "solver/problem.hpp"

// Keeps moves within their reaches, and from flinging bodies. Where a reach is too short and
// `requests` is not null, a longer one is asked for.

namespace shove::detail {

/// The longest move that pushes may cause in this island.
[[nodiscard]] float launch_limit(const Problem& problem);

/// Nearly always false, and then the last stages have nothing to do.
[[nodiscard]] bool needs_limits(const Problem& problem);

/// Scales all moves alike. Every row allows the start and the solution, and so all between.
void limit_together(Problem& problem, std::vector<Request>* requests);

/// Takes each move alone to the nearest place in its reach, which may be in a wall.
void limit_crowd(Problem& problem, std::vector<Request>* requests);

/// After the wall stage: shortens the moves that it changed, which keeps them out of the walls.
void limit_held(Problem& problem, std::vector<Request>* requests);

}  // namespace shove::detail
