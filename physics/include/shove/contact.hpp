#pragma once

#include <cstdint>
#include <functional>

#include <shove/body.hpp>
#include <shove/geometry.hpp>
#include <shove/math.hpp>

namespace shove {

/// Two bodies that touch, as of the last step. With the world's bounds, `a` is bounds_id.
struct Contact {
  BodyId a;
  BodyId b;
  std::uint64_t user_a = 0;  ///< BodyDef::user of a; 0 for the bounds.
  std::uint64_t user_b = 0;
  Vec2 point{0, 0};    ///< In the world.
  Vec2 normal{1, 0};   ///< Unit vector from a to b.
  Vec2 mtv{0, 0};      ///< As found before solving: it would have moved b clear of a.
  Aabb box_overlap;    ///< What the two bounding boxes shared before solving.
  float depth = 0;     ///< The overlap that remains.
  float fraction = 0;  ///< In `on_begin` and `on_end`, that of their Event. Otherwise 0.
  /// How hard they press: mass times the distance by which the contact moved or held back either
  /// body in the last step. Always 0 with Solver::pairwise.
  float load = 0;

  /// Whether it is either of the two.
  [[nodiscard]] bool involves(BodyId id) const { return a == id || b == id; }
  bool operator==(const Contact&) const = default;
};

/// What happened between two bodies.
enum class EventType {
  begin,     ///< They started to touch.
  end,       ///< Exactly one for each begin, even when a body was removed.
  crush,     ///< `a` is pinned between the pusher `b` and something that cannot yield.
  breakage,  ///< `b` broke `a`, which is removed.
};

/// One thing that happened in a step. The members that its type does not use are 0.
struct Event {
  EventType type = EventType::begin;
  BodyId a;  ///< May be stale by now; the user values still identify the objects.
  BodyId b;
  std::uint64_t user_a = 0;  ///< BodyDef::user of a; 0 for the bounds.
  std::uint64_t user_b = 0;
  Vec2 point{0, 0};    ///< In the world.
  Vec2 normal{1, 0};   ///< Unit vector from a to b.
  float mass = 0;      ///< Crush: the driving mass. Breakage: the mass that counted.
  float distance = 0;  ///< Crush: how much of the pusher's move was blocked in this step.
  float speed = 0;     ///< Breakage: how fast they closed, in units a second.
  /// Begin and end: when in the step it happened, from 0 to 1. Those of sensors and of bodies that
  /// move over half their width come in this order.
  float fraction = 0;

  /// Whether it is either of the two.
  [[nodiscard]] bool involves(BodyId id) const { return a == id || b == id; }
  bool operator==(const Event&) const = default;
};

/// Run after solving, on both bodies; in each call `a` is the body that owns the callback. They may
/// add, change and remove any body. A removed body is never called again, not even for `on_end`.
/// Any may be empty. If some throw, the rest still run, and World::step then throws the first.
struct Callbacks {
  std::function<void(const Contact&)> on_begin{};  ///< In the step in which they first touch.
  std::function<void(const Contact&)> on_stay{};   ///< Each step in contact, after the first.
  std::function<void(const Contact&)> on_end{};    ///< When they part, or the other is removed.
};

/// Two bodies that overlap now.
struct Overlap {
  BodyId a;  ///< May be bounds_id.
  BodyId b;
  Separation separation;  ///< Its distance is negative.
};

}  // namespace shove
