#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <shove/trace.hpp>

namespace shove::editor {

/// One push, seen from the body that it moved.
struct Cause {
  std::size_t push = 0;  ///< Into Trace::pushes.
  BodyId other;          ///< Null if no neighbour bore on it.
  Vec2 move{0, 0};
  float turn = 0;
};

/// What one neighbour, or one stage, did to the body in all.
struct Total {
  BodyId other;
  Stage stage = Stage::push;
  /// Loads largely cancel. What is left of them is put down to the neighbours that pressed that
  /// way, in proportion, and none to those that held the body back.
  Vec2 move{0, 0};
  float turn = 0;
  float load = 0;  ///< Of a neighbour's contact and link.
  std::vector<Cause> causes;
};

/// Why a body moved in one step. `own_motion` adds up to `displacement` with the causes' moves, or
/// with either list of totals.
struct Explanation {
  Vec2 start{0, 0};
  Vec2 own_motion{0, 0};
  Vec2 displacement{0, 0};
  float own_turn = 0;
  float turn = 0;  ///< Degrees: `own_turn` and the causes' turns.
  std::vector<Cause> causes;
  std::vector<Total> by_neighbour;  ///< Largest first: by move and turn, and then by load.
  std::vector<Total> by_stage;

  /// What the sum lacks, through the rounding of positions.
  [[nodiscard]] Vec2 remainder() const;
};

/// Null if the body took no part in the step.
[[nodiscard]] const TraceBody* find_traced(const Trace& trace, BodyId body);
/// Likewise.
[[nodiscard]] std::optional<Explanation> explain(const Trace& trace, BodyId body);

}  // namespace shove::editor
