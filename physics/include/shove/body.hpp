#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <limits>

#include <shove/math.hpp>
#include <shove/shape.hpp>

namespace shove {

/// Names one body for ever: after its removal the id is stale, and never reaches another body.
struct BodyId {
  std::uint32_t index = 0;       ///< Small and dense, so it can index the game's own arrays.
  std::uint32_t generation = 0;  ///< 0 only in the null id.

  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const BodyId&) const = default;
};

/// Stands for the world's bounds in contacts, events and traces. It is no body.
inline constexpr BodyId bounds_id{0, 1};

/// Never displaced by a push. At rest it is a wall.
inline constexpr float infinite_mass = std::numeric_limits<float>::infinity();

struct BodyDef {
  Shape shape = Disk{};
  Vec2 position{0, 0};
  float angle = 0;         ///< Degrees, counter-clockwise.
  float mass = 1;          ///< 1e-18 to 1e18, or infinite_mass.
  Vec2 velocity{0, 0};     ///< Units a second. A push never changes it.
  float bounce = 0;        ///< 0 to 1. Above 0, contacts change the velocity.
  std::uint64_t user = 0;  ///< Leads back to the game's object: an index, or a pointer's bits.

  [[nodiscard]] Pose pose() const { return {position, angle}; }
  bool operator==(const BodyDef&) const = default;
};

/// Throws the Error that World::add would.
void validate(const BodyDef& body);

/// What became of a body in the last step.
struct Motion {
  Vec2 intended{0, 0};  ///< Its velocity times the step.
  Vec2 actual{0, 0};    ///< Its displacement, pushes included.
  float blocked = 0;    ///< The length of `intended` that it did not cover.
};

}  // namespace shove

template <>
struct std::hash<shove::BodyId> {
  std::size_t operator()(shove::BodyId id) const noexcept {
    return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
  }
};
