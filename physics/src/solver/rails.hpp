#pragma once

#include <vector>

#include "solver/problem.hpp"

namespace shove::detail {

/// Keeps each body that has an axis on it, by two constraints that face each other with no gap. So
/// the direct solver and the projection need know nothing of axes.
class Rails {
 public:
  /// False if the island has no such body.
  bool find(const Problem& problem);
  /// Chooses the axes by the constraints so far, and appends two for each body.
  void add(const Problem& problem, Buffer<Constraint>& constraints);
  /// Once solved: takes out what the tolerances have let by, which would add up over the steps.
  /// True if that was more than rounding, and so may have put a body into another.
  [[nodiscard]] bool snap(Problem& problem) const;

 private:
  struct Rail {
    std::uint32_t body = 0;
    Vec2 axis{1, 0};
  };
  /// What bears on a body of a grid, from the best evidence to the worst.
  struct Pushes {
    Vec2 driven{0, 0};   ///< By the predicted moves.
    Vec2 carried{0, 0};  ///< In the last step, perhaps along a chain.
    Vec2 nearest{0, 0};
    float nearest_gap = std::numeric_limits<float>::max();
  };

  std::vector<Rail> rails_;
  std::vector<Pushes> pushes_;  ///< By body.
};

}  // namespace shove::detail
