#pragma once

#include <vector>

#include "solver/problem.hpp"

namespace shove::detail {

/// Lets each very fast body go only a little way past its first hit in a crowd. Passes would fling
/// all that lies along its whole path, even behind the wall that stops it.
class Curbs {
 public:
  void apply(Problem& problem);

 private:
  std::vector<float> first_hits_;  ///< By body, as fractions of its move.
};

}  // namespace shove::detail
