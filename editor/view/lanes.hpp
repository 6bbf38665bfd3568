#pragma once

#include <cstddef>
#include <vector>

namespace shove::editor {

/// An interval of the strip.
struct Bar {
  float left = 0;
  float right = 0;
  std::size_t body = 0;
  int lane = 0;
};

/// Sorts the bars by left end, and gives each the lowest lane that leaves `gap` before it. Returns
/// the number of lanes, which is the fewest possible.
int stack_in_lanes(std::vector<Bar>& bars, float gap);

}  // namespace shove::editor
