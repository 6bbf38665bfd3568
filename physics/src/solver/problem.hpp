#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "narrow/body_geometry.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

class PushLog;

/// What an island needs before it can be solved properly.
struct Request {
  enum class Need : std::uint8_t { wake, slack, depenetrate };

  Need need = Need::wake;
  std::uint32_t slot = 0;
  float slack = 0;
};

/// The angular half of a solver body. Turns are in radians.
struct Rotor {
  double predicted = 0;
  double low = 0;  ///< The range of `turn`, which holds 0.
  double high = 0;
  double inverse_inertia = 0;  ///< 0 unless a push can turn it.
  double gyration = 1;
  double rim = 0;        ///< The furthest that any point is from the centre; 0 if it cannot turn.
  DVec2 centre{0, 0};    ///< Of its turns, relative to its position.
  bool matters = false;  ///< A turn changes its outline.

  double turn = 0;  ///< The solver's unknown.
  DVec2 rotation{1, 0};

  void set_turn(double radians);
  /// Under load, a turn changes the torque on it. With less inertia than this, turns would
  /// overshoot and flip to and fro for ever. More inertia does not change where it comes to rest.
  [[nodiscard]] double least_inertia(double load) const {
    return matters ? tolerance::turn_damping * load * rim : 0;
  }
  /// How the turn moves its position: not at all without a hinge.
  [[nodiscard]] DVec2 swing() const { return centre - rotate(centre, rotation); }
};

/// A constraint's angular and friction terms. Along each axis, with its own direction:
///
///     opening = direction . (b's move - a's move) + arm_b * b's turn - arm_a * a's turn
///
/// At each point, Constraint::gap + gap + opening >= 0. Along the tangent the opening is 0, unless
/// that takes more than `friction` times the points' impulses.
struct Coupling {
  struct Axis {
    float gap = 0;
    float arm_a = 0;
    float arm_b = 0;
    float impulse = 0;
  };
  static constexpr std::size_t tangent = 2;

  std::array<Axis, 3> axes;  ///< At two points along the normal, and along the tangent.
  std::uint32_t points = 1;  ///< 0 where the block solve did not need to prepare it.
  float friction = 0;
  float allowance = 0;  ///< What Constraint::gap has beyond the true gap.
};

struct BodyMotion {
  std::uint32_t body = 0;
  Vec2 move{0, 0};
  double turn = 0;
};

/// One island's bodies and constraints. Each body's constraints with walls come together.
struct Problem {
  const State* state = nullptr;
  const Frame* frame = nullptr;
  std::span<SolverBody> bodies;
  std::span<Constraint> constraints;
  std::uint32_t flags = 0;  ///< Of any constraint.
  // These two are empty unless some constraint is coupled.
  Buffer<Rotor> rotors;        ///< By body.
  Buffer<Coupling> couplings;  ///< By constraint; only for those that are coupled.
  /// Settled bodies, which drive the rest as infinite masses would. See Precedence.
  std::vector<BodyMotion> held;
  PushLog* log = nullptr;

  [[nodiscard]] bool has(std::uint32_t bits) const { return (flags & bits) != 0; }
  [[nodiscard]] const Body& stored(std::uint32_t slot) const { return state->bodies[slot]; }
  [[nodiscard]] float width(const Constraint& constraint) const {
    return width_of(stored(constraint.slot_a), stored(constraint.slot_b));
  }
  [[nodiscard]] Vec2 start_of(std::uint32_t slot) const {
    const std::uint32_t index = frame->any_detour ? state->awake_indices[slot] : none;
    return index != none ? frame->awake[index].start : stored(slot).position;
  }
  /// b's start less a's.
  [[nodiscard]] DVec2 offset(const Constraint& constraint) const {
    return start_of(constraint.slot_b) - start_of(constraint.slot_a);
  }
  [[nodiscard]] Vec2 predicted(const Constraint& constraint) const {
    return bodies[constraint.b].predicted - bodies[constraint.a].predicted;
  }
  [[nodiscard]] Vec2 move(const Constraint& constraint) const {
    return bodies[constraint.b].move - bodies[constraint.a].move;
  }
  /// What the moves leave of its gap, without any turn. Negative while it is violated.
  [[nodiscard]] float separation(const Constraint& constraint) const {
    return constraint.gap + dot(constraint.normal, move(constraint));
  }
  [[nodiscard]] const Coupling& coupling(const Constraint& constraint) const {
    return couplings[&constraint - constraints.data()];
  }

  /// Whether a push can move or turn it.
  [[nodiscard]] bool yields(std::uint32_t body) const {
    return bodies[body].inverse_mass > 0 || (!rotors.empty() && rotors[body].inverse_inertia > 0);
  }
  [[nodiscard]] bool is_nudged(const SolverBody& body) const {
    return std::ranges::binary_search(frame->nudged, body.slot);
  }
  /// Its predicted move without any nudge.
  [[nodiscard]] Vec2 own_move(const SolverBody& body) const {
    return is_nudged(body) ? stored(body.slot).velocity / state->settings.steps_per_second
                           : body.predicted;
  }
  /// The length of its predicted move, and of the way that its rim turns.
  [[nodiscard]] float predicted_travel(std::uint32_t body) const {
    const double sweep = rotors.empty() ? 0 : std::abs(rotors[body].predicted) * rotors[body].rim;
    return length(bodies[body].predicted) + static_cast<float>(sweep);
  }
  /// Whether the solvers have anything to do.
  [[nodiscard]] bool is_strained() const {
    return has(Constraint::violated) || (has(Constraint::driven) && has(Constraint::coupled));
  }

  void gather_flags() {
    std::uint32_t any = 0;
    for (const Constraint& constraint : constraints) any |= constraint.flags;
    flags = any;
  }
  void set_motion(const BodyMotion& motion);
  /// Takes back every push, but for those on held bodies.
  void restart();
  /// Of any body, as predicted or held.
  [[nodiscard]] float longest_travel() const;
  /// The longest move that pushes may cause in this island, for the moves as they are.
  [[nodiscard]] float launch_limit() const;
};

}  // namespace shove::detail
