#pragma once

#include <span>
#include <vector>

#include <shove/scene/check.hpp>

#include "reach/obstacle.hpp"

namespace shove::scene::reach {

/// A place where the floor is narrowest: a saddle of the distance to the obstacles.
struct Throat {
  Point point;  ///< Midway between two obstacles, with no third as near.
  Narrows narrows;
  Point from;  ///< On their cores.
  Point to;
};

/// Those whose gaps are from `least` to `most`, which is either endless or at most a few of the
/// body's `width`. A long passage has one near each end. If stopped, some are missing.
[[nodiscard]] std::vector<Throat> find_throats(const std::vector<Obstacle>& obstacles, double width,
                                               double least, double most, const Progress& progress);

}  // namespace shove::scene::reach
