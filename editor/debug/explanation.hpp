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
  Vec2 mtv{0, 0};        ///< Turned so that it moves this body clear.
  float mass = 1;
  float other_mass = 1;
  float share = 0;
  Vec2 move{0, 0};
  float turn = 0;
};

/// Why a body moved in one step: `own_motion` and the causes' moves add up to `displacement`.
struct Explanation {
  Vec2 start{0, 0};
  Vec2 own_motion{0, 0};
  std::vector<Cause> causes;
  Vec2 displacement{0, 0};
  float own_turn = 0;
  float turn = 0;  ///< Degrees: `own_turn` and the causes' turns.

  /// What the sum lacks, through the rounding of positions.
  [[nodiscard]] Vec2 remainder() const;
};

/// None if the body took no part in the step.
[[nodiscard]] std::optional<Explanation> explain(const Trace& trace, BodyId body);

}  // namespace shove::editor
