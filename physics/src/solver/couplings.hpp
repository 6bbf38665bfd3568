#pragma once

#include "solver/problem.hpp"

// The angular and friction terms of an island.
namespace shove::detail {

/// Gives each body its rotor, at its predicted turn. A hinged body loses its inverse mass to it.
void prepare_rotors(Problem& problem);

/// For the constraints that are coupled, from their lanes.
void prepare_couplings(Problem& problem);

/// Problem::separation with the turns made, by true geometry where that shows more room than the
/// line does. It is exact whenever it is below `enough`.
[[nodiscard]] double clearance(const Problem& problem, const Constraint& constraint, double enough);

}  // namespace shove::detail
