#pragma once

#include <functional>
#include <optional>

#include <shove/world.hpp>

// What the editor does alike to a scene that it plays and, through orders, to a running game.

namespace shove::scene::live {

enum class BreakOn { begin, end, overlap, crush, move };

struct Tripped {
  BodyId body;
  BodyId other;      ///< Null for a move.
  float amount = 0;  ///< The depth or the distance.
};

using BodyTest = std::function<bool(BodyId)>;

/// Whether the last step trips a breakpoint on a `body` and an `other` that pass these tests. In a
/// crush `body` is the victim. Of several over the `limit`, it gives the worst.
[[nodiscard]] std::optional<Tripped> trip(const World& world, BreakOn kind, float limit,
                                          const BodyTest& body, const BodyTest& other);

/// The velocity with which a drag takes a body towards `target` in the next step.
[[nodiscard]] Vec2 pulling_velocity(const World& world, BodyId id, Vec2 target);

}  // namespace shove::scene::live
