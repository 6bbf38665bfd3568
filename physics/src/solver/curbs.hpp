#pragma once

#include <vector>

#include "solver/problem.hpp"

namespace shove::detail {

[[nodiscard]] bool is_very_fast(const Problem& problem, const Mover& mover);

/// Shortens the own moves of very fast bodies, for a jam that cannot be solved exactly. Passes
/// would fling all that lies along their whole path, even behind the wall that stops them.
class Curbs {
 public:
  /// False if no move needs it.
  bool apply(Problem& problem);
  /// Once the moves are solved: puts the own moves back, and logs the difference.
  void lift(Problem& problem);

 private:
  std::vector<Vec2> own_moves_;
  std::vector<float> first_hits_;  ///< Fractions of those.
};

}  // namespace shove::detail
