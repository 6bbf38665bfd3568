#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "narrow/body_geometry.hpp"
#include "solver/constraint.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A wider swept box, which an island needs before it can be solved properly.
struct Request {
  std::uint32_t slot = 0;
  float slack = 0;
};

/// The first of an island stands for everything that stays put.
struct SolverBody : AwakeBody {
  Vec2 aim{0, 0};   ///< The predicted move, and the parting of soft bodies.
  Vec2 move{0, 0};  ///< The solver's unknown.
};

/// The angular half of a solver body. Turns are in radians.
struct Rotor {
  double predicted = 0;
  double low = 0;  ///< The range of `turn`, which holds 0.
  double high = 0;
  double inverse_inertia = 0;  ///< 0 unless a push can turn it.
  double gyration = 1;
  double rim = 0;  ///< The furthest that any point is from the centre; 0 if it cannot turn.

  bool matters = false;  ///< A turn changes its outline.

  double turn = 0;  ///< The solver's unknown.
};

/// A constraint's angular and friction terms: see ManifoldBlock.
struct Coupling {
  struct Axis {
    float gap = 0;
    float arm_a = 0;
    float arm_b = 0;
    float impulse = 0;
  };
  static constexpr std::size_t tangent = 2;

  std::array<Axis, 3> axes;  ///< At two points along the normal, and along the tangent.
  std::uint32_t points = 1;
  float friction = 0;
};

struct BodyMotion {
  std::uint32_t body = 0;
  Vec2 move{0, 0};
  double turn = 0;
};

/// One island's bodies and constraints.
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

  /// The links' tangents will not be chosen again, so the moves must keep inside their circles.
  bool links_are_circles = false;

  [[nodiscard]] bool has(std::uint32_t bits) const { return (flags & bits) != 0; }
  [[nodiscard]] const Body& stored(std::uint32_t slot) const { return state->bodies[slot]; }
  [[nodiscard]] Vec2 move(const Constraint& constraint) const {
    return bodies[constraint.b].move - bodies[constraint.a].move;
  }
  /// What the moves leave of its gap, without any turn. Negative while it is violated.
  [[nodiscard]] float separation(const Constraint& constraint) const {
    return constraint.gap + dot(constraint.normal, move(constraint));
  }
  /// For that part of its move and turn: see AwakeBody::overshoot.
  [[nodiscard]] float overshoot(std::uint32_t body, float part = 1) const {
    const float turn = rotors.empty() ? 0 : static_cast<float>(rotors[body].turn);
    return bodies[body].overshoot(bodies[body].move * part,
                                  sweep_by(turn * part, state->step_bodies[bodies[body].slot].rim));
  }
  [[nodiscard]] bool outruns() const {
    return std::ranges::any_of(std::views::iota(1U, static_cast<std::uint32_t>(bodies.size())),
                               [&](std::uint32_t i) { return overshoot(i) > 0; });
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
  /// The longest move that pushes may cause in this island, for the moves as they are.
  [[nodiscard]] float launch_limit() const;
};

}  // namespace shove::detail
