#pragma once

#include <vector>

#include "reach/level.hpp"
#include "reach/throats.hpp"

namespace shove::scene::reach {

/// The throats through which a body at the origin leaves the level. It is empty if the body is
/// behind none, or if stopped.
///
/// A cut at each throat parts the floor into rooms. The outside then takes room after room, always
/// through the widest throat that it has come to. At each stage some rooms are still joined to the
/// body's, and the level is those of one such stage.
[[nodiscard]] std::vector<Throat> find_leaks(const Level& level,
                                             const std::vector<Obstacle>& obstacles,
                                             const std::vector<Cut>& one_way_faces,
                                             const Progress& progress);

}  // namespace shove::scene::reach
