#pragma once

namespace shove::scene {

/// Prints what recording a horde costs, and how long shrinking one takes.
void measure_recordings();

}  // namespace shove::scene
