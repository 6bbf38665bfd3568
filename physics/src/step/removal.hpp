#pragma once

#include "broad/pair_cache.hpp"

namespace shove::detail {

/// Frees a body's slot. The ends of its contacts are left pending. Its callbacks are left to the
/// caller, since destroying them can run the game's code.
void remove_body(State& state, PairCache& cache, std::uint32_t slot);

}  // namespace shove::detail
