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

void limit_each(Problem& problem, float limit, std::vector<Request>* requests);

}  // namespace shove::detail
