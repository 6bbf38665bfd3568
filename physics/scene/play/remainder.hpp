#pragma once

#include <cstddef>

#include <shove/scene/runner.hpp>

namespace shove::scene {

/// Gives `captured`, which holds the runner's present bodies, the script from `next_entry` on and
/// the expectations and hashes still to come, with their steps counted from now. `steered` says
/// that the present step's steering has been applied.
void add_remainder(const Runner& runner, std::size_t next_entry, bool steered, Scene& captured);

}  // namespace shove::scene
