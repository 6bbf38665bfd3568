#pragma once

#include <cstdint>

#include <shove/body.hpp>

namespace shove {

/// Which bodies a query sees. It never sees one that is switched off.
struct QueryFilter {
  std::uint32_t mask = all_layers;  ///< Those on any of these layers.
  BodyId ignore{};       ///< Typically the one that asks. A null or stale id hides nothing.
  bool sensors = false;  ///< Whether it sees sensors too.
  bool bounds = true;    ///< The world's bounds, for casts and free places.

  bool operator==(const QueryFilter&) const = default;
};

/// What a cast makes of a body that it starts inside, by more than the solver leaves.
enum class StartInside {
  ignore,  ///< It is not hit.
  hit,     ///< It is hit at fraction 0, and the normal is the shortest way out.
  exit,    ///< It is hit where the cast leaves it, if it does.
};

/// Where a cast met a body.
struct Hit {
  BodyId body;             ///< May be bounds_id.
  std::uint64_t user = 0;  ///< Its BodyDef::user.
  float fraction = 0;      ///< Of the move, from 0 to 1.
  Vec2 point{0, 0};        ///< In the world.
  Vec2 normal{1, 0};       ///< Unit vector out of the body's surface.

  bool operator==(const Hit&) const = default;
};

/// A body near a point.
struct Nearby {
  BodyId body;
  std::uint64_t user = 0;  ///< Its BodyDef::user.
  float distance = 0;      ///< To its outline; 0 from inside it.
  Vec2 point{0, 0};        ///< Its nearest point, in the world.

  bool operator==(const Nearby&) const = default;
};

}  // namespace shove
