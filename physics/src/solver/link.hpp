#pragma once

#include <array>
#include <span>

#include "narrow/body_geometry.hpp"

// A link is a circle that the span from one anchor to the other stays inside. It has a lane of the
// table, so islands, cores and the direct solver take it as they take a contact, but no kernel
// visits it. The lane's plane is a tangent to the circle, and its normal is the way that b is
// pulled.
namespace shove::detail {

/// Where an anchor is, in the world.
[[nodiscard]] inline Vec2 anchor_at(const State& state, const Placement& body, Vec2 anchor) {
  return body.position + rotated(anchor, state.details[body.slot].angle + body.turn);
}

/// A link at the start of a step. Turns are in radians.
struct Link {
  Link() = default;
  Link(const State& state, std::uint32_t id);

  /// `move` is b's less a's.
  [[nodiscard]] DVec2 span_after(DVec2 move, double turn_a, double turn_b) const {
    return span + move + (turned(arms[1], turn_b) - arms[1]) - (turned(arms[0], turn_a) - arms[0]);
  }
  [[nodiscard]] static DVec2 turned(DVec2 arm, double turn) {
    return turn == 0 || arm == DVec2(0, 0) ? arm : rotate(arm, rotation_by(turn));
  }

  double length = 0;
  DVec2 span{0, 0};             ///< From a's anchor to b's.
  std::array<DVec2, 2> arms{};  ///< To each anchor, from the point that its body turns about.
};

/// Does for its lane what the kernels do for a contact's. Its plane is where the predicted moves
/// lead.
void prepare_link(State& state, std::uint32_t id);

/// Gives a prepared link another plane.
void aim_link(State& state, std::uint32_t id, const Link& link, Vec2 normal);

/// Its span, for the moves that the bodies have now.
[[nodiscard]] inline DVec2 span_now(const State& state, Lane lane, const Link& link) {
  const StepMove& a = state.moves[lane.moved_a()];
  const StepMove& b = state.moves[lane.b()];
  return link.span_after(DVec2(b.move) - DVec2(a.move), a.turn, b.turn);
}

/// The length that pushes hold it to. Like an overlap, a stretch is left alone within the slop, and
/// is only kept from growing in a crowd and between infinite masses.
[[nodiscard]] double length_held(const State& state, Lane lane, const Link& link);

/// Outside a crowd: whether the moves keep it, and it is taut if it pulls.
[[nodiscard]] bool is_solved(const State& state, std::uint32_t id);

}  // namespace shove::detail
