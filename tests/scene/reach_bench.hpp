#pragma once

namespace shove::scene {

/// Prints the time of find_reach on tile maps of several kinds and sizes.
void measure_reach();

}  // namespace shove::scene
