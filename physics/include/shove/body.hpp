#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <variant>

#include <shove/math.hpp>
#include <shove/shape.hpp>

namespace shove {

/// Names one body. After its removal the id is stale, and no later body gets it. But World::restore
/// winds ids back too: those handed out since the snapshot are handed out again.
struct BodyId {
  std::uint32_t index = 0;       ///< Small and dense, so it can index the game's own arrays.
  std::uint32_t generation = 0;  ///< 0 only in the null id.

  /// False only for the null id. World::contains tells whether the body still exists.
  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const BodyId&) const = default;
};

/// Stands for the world's bounds in contacts, events and traces. It is no body.
inline constexpr BodyId bounds_id{0, 1};

/// Never displaced by a push. At rest it is a wall.
inline constexpr float infinite_mass = std::numeric_limits<float>::infinity();

/// The strength of a body that nothing breaks.
inline constexpr float unbreakable = std::numeric_limits<float>::infinity();
/// The mask that holds each of the 32 layers.
inline constexpr std::uint32_t all_layers = 0xffffffff;

/// Pins a body to the floor, so that it can only turn: a door. It passes through its frame: the
/// parts of walls that come within its own width of the pivot, or that it touches when closed.
struct Hinge {
  Vec2 pivot{0, 0};  ///< In the world. Moving the body by hand does not move it.
  /// The angle stays on the arc counter-clockwise from x to y. Degrees, modulo 360.
  std::optional<Vec2> limits{};
  float closed_angle = 0;   ///< Degrees.
  float closing_speed = 0;  ///< Degrees a second, 0 or more, back to `closed_angle`.
  bool locked = false;      ///< It stands as a wall.

  bool operator==(const Hinge&) const = default;
};

/// As a BodyAxis: the body's own x or y, one at a time, whichever is pushed harder.
struct GridAxis {
  bool operator==(const GridAxis&) const = default;
};

/// A rail: a direction of any length but 0, or a grid.
using BodyAxis = std::variant<Vec2, GridAxis>;

/// Where a sensor rides on another body, which must not be attached itself.
struct Attachment {
  BodyId to{};
  Vec2 position{0, 0};  ///< In that body's frame.
  float angle = 0;      ///< Degrees, added to that body's.

  bool operator==(const Attachment&) const = default;
};

/// All that a body is. Values without a stated range may reach max_magnitude either way.
struct BodyDef {
  Shape shape = Disk{};
  Vec2 position{0, 0};     ///< Of the shape's origin, in the world.
  float angle = 0;         ///< Degrees, counter-clockwise.
  float mass = 1;          ///< 1e-18 to 1e18, or infinite_mass.
  Vec2 velocity{0, 0};     ///< Units a second. A push never changes it.
  float bounce = 0;        ///< 0 to 1. Above 0, contacts change the velocity.
  std::uint64_t user = 0;  ///< Leads back to the game's object: an index, or a pointer's bits.

  float angular_velocity = 0;    ///< Degrees a second. It sweeps others aside.
  bool turns = false;            ///< An off-centre push rotates it about its position.
  std::optional<Hinge> hinge{};  ///< Implies `turns`. A hinged body ignores its velocity.
  float friction = 0;            ///< Coulomb's, 0 to 100. A pair uses the geometric mean.
  float floor_friction = 0;      ///< Slows its velocity, in units a second squared. 0 or more.
  /// It breaks when the other body's mass, or against a wall its own, times the speed at which they
  /// really closed exceeds this. 0 or more.
  float strength = unbreakable;
  bool sensor = false;  ///< Reports begin and end, and pushes nothing.
  /// Two bodies meet only if each is on a layer in the other's mask. The bounds hold every body.
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  bool enabled = true;  ///< Off: it stands still, and nothing meets or finds it.

  // Directions are in the body's own frame.

  /// A body on none of these layers cannot push it, not with other bodies either. Walls stop it as
  /// ever.
  std::uint32_t pushed_by = all_layers;
  /// Others pass through it this way. It is solid only to those that come against that from
  /// outside.
  std::optional<Vec2> one_way{};
  std::optional<BodyAxis> axis{};  ///< It moves only along that. Not with a hinge.
  /// It slides round a wall's corner that overlaps its path by no more than this length.
  float corner_slip = 0;
  /// 0 to 0.9. Two soft bodies may overlap by the lesser softness times the smaller width.
  float softness = 0;
  /// Overlap that it starts a step with is undone no faster, in units a second. Positive.
  float separation_speed = std::numeric_limits<float>::infinity();
  /// For a sensor: it moves each finite mass whose position is on it, and turns those that turn.
  bool carries = false;
  Vec2 surface_velocity{0, 0};  ///< For one that carries: added to that motion, as on a belt.
  bool senses_sensors = false;  ///< For a sensor: it meets other sensors too.
  /// For a sensor that does not carry: it follows that body, never meets it, and is switched off
  /// and removed with it. Its own pose and velocities are then ignored.
  std::optional<Attachment> attach{};
  /// A contact has `begin` and `end` events, and callbacks, if either body reports a layer of the
  /// other's. One with the bounds has them unless this is 0. It changes no pose.
  std::uint32_t reports = all_layers;

  /// The position and the angle.
  [[nodiscard]] Pose pose() const { return {position, angle}; }
  bool operator==(const BodyDef&) const = default;
};

/// Throws the Error that World::add would: for an invalid shape, a value out of its range, or
/// fields that do not go together. Whom it is attached to is for World::add to check.
void validate(const BodyDef& body);

/// What holds between two particular bodies, until either is removed.
struct PairRule {
  bool collide = true;  ///< Off: they pass through each other, with no contact.
  /// A link, as in a chain: their anchors are pulled together, by mass, to stay this near. From 0,
  /// which makes a hitch, to max_magnitude; infinite for no link.
  float max_distance = std::numeric_limits<float>::infinity();
  /// Where the link is tied, in each body's own frame, in the order in which the two are named. A
  /// pull there turns a body that `turns`.
  std::array<Vec2, 2> anchors{Vec2{0, 0}, Vec2{0, 0}};

  /// The same rule, for the two bodies in the other order.
  [[nodiscard]] PairRule reversed() const {
    return {collide, max_distance, {anchors[1], anchors[0]}};
  }

  bool operator==(const PairRule&) const = default;
};

/// Two bodies and the rule between them.
struct RuledPair {
  BodyId a;
  BodyId b;
  PairRule rule;

  bool operator==(const RuledPair&) const = default;
};

/// Throws the Error that World::set_pair_rule would, for a value out of its range.
void validate(const PairRule& rule);

/// What two bodies are to each other. From `switched_off` on, each is a reason why they never meet.
enum class PairRole {
  solid,         ///< They push each other.
  sensor,        ///< One is a sensor: they begin and end, and push nothing.
  switched_off,  ///< One is not `enabled`.
  layers,        ///< One is on no layer in the other's mask.
  rule,          ///< Their PairRule does not `collide`.
  two_sensors,   ///< And neither `senses_sensors`.
  door_frame,    ///< One is a door, and the other is wholly its frame: see Hinge.
  attached,      ///< One is attached to the other.
  one_way,       ///< One is `one_way`, and lets the other through from where that is now.
};

/// What became of a body in the last step.
struct Motion {
  Vec2 intended{0, 0};  ///< Its velocity times the step.
  Vec2 actual{0, 0};    ///< Its displacement, pushes included.
  float blocked = 0;    ///< The length of `intended` that it did not cover.
};

}  // namespace shove

/// Lets an id be the key of an unordered container.
template <>
struct std::hash<shove::BodyId> {
  std::size_t operator()(shove::BodyId id) const noexcept {
    return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
  }
};
