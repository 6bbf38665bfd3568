#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <shove/world.hpp>

namespace shove::editor {

/// One push, seen from the body that it moved.
struct Cause {
  std::size_t push = 0;  ///< Into Trace::pushes.
  BodyId other;          ///< Null if no neighbour bore on it.
  Vec2 move{0, 0};
  float turn = 0;
  /// Whether it counts towards that neighbour's total. One that the loads stand for does not.
  bool direct = false;
};

/// What one neighbour, or one stage, did to the body in all.
struct Total {
  BodyId other;
  Stage stage = Stage::push;
  /// Of a neighbour: what its impulse alone would do to the body, and its direct causes.
  Vec2 move{0, 0};
  float turn = 0;
  /// The rest are of a neighbour's contact and link.
  float load = 0;
  Vec2 impulse{0, 0};
  Vec2 friction_move{0, 0};  ///< The part of `move` that is friction.
  std::vector<Cause> causes;
};

/// What takes up the part of a move that no neighbour explains.
enum class Absorber { solver, hinge_limit, axis };

/// Why a body moved in one step. `own_motion` adds up to `displacement` with the causes' moves, or
/// with the stages' totals, or with the neighbours' totals and `unexplained`.
struct Explanation {
  Vec2 start{0, 0};
  Vec2 own_motion{0, 0};
  Vec2 displacement{0, 0};
  float own_turn = 0;
  float turn = 0;  ///< Degrees: `own_turn` and the causes' turns.
  std::vector<Cause> causes;
  std::vector<Total> by_neighbour;  ///< Largest first: by move and turn, and then by load.
  std::vector<Total> by_stage;
  Total unexplained;
  Absorber absorber = Absorber::solver;
  float rounding = 0;       ///< A move this short is rounding.
  float turn_rounding = 0;  ///< Likewise, in degrees.

  /// Whether it has no move, turn or load beyond rounding.
  [[nodiscard]] bool is_rounding(const Total& total) const;
  /// If the neighbours' moves nearly cancel, the sum of their lengths. Otherwise 0.
  [[nodiscard]] float cancelled() const;
};

/// In degrees: a hinge with no more room is at its limit.
inline constexpr float at_limit = 0.01F;

/// Null if the body took no part in the step.
[[nodiscard]] const TraceBody* find_traced(const Trace& trace, BodyId body);
/// Likewise. `world` has just taken the traced step.
[[nodiscard]] std::optional<Explanation> explain(const Trace& trace, const World& world,
                                                 BodyId body);

/// The load as `body` gives it: with that body as `a`.
[[nodiscard]] TraceLoad given_by(TraceLoad load, BodyId body);
/// The bounds, and a body that broke, stand as a wall.
[[nodiscard]] BodyDef def_or_wall(const World& world, BodyId id);
/// Whether no push moves it. Between two such bodies a load has no measure.
[[nodiscard]] inline bool is_immovable(const BodyDef& def) {
  return def.mass == infinite_mass || (def.hinge && def.hinge->locked);
}

}  // namespace shove::editor
