#pragma once

#include <cstddef>
#include <unordered_map>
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

/// Stacks bars, and can keep them in the lanes that they had.
class LaneKeeper {
 public:
  /// As stack_in_lanes. With `hold`, only a bar that is new to it gets a lane, below the others.
  int stack(std::vector<Bar>& bars, float gap, bool hold);

 private:
  std::unordered_map<std::size_t, int> lanes_;
  int count_ = 0;
};

}  // namespace shove::editor
