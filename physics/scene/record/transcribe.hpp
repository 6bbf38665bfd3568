#pragma once

#include "record/history.hpp"

namespace shove::scene::record {

/// The history as a scene: bodies, a state block, a script and hashes.
[[nodiscard]] Scene transcribe(const History& history);

}  // namespace shove::scene::record
