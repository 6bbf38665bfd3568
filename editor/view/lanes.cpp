#include "view/lanes.hpp"

#include <algorithm>

namespace shove::editor {

int stack_in_lanes(std::vector<Bar>& bars, float gap) {
  std::sort(bars.begin(), bars.end(), [](const Bar& a, const Bar& b) {
    return a.left != b.left ? a.left < b.left : a.body < b.body;
  });
  std::vector<float> lane_ends;
  for (Bar& bar : bars) {
    std::size_t lane = 0;
    while (lane < lane_ends.size() && lane_ends[lane] + gap > bar.left) ++lane;
    if (lane == lane_ends.size()) lane_ends.emplace_back();
    lane_ends[lane] = bar.right;
    bar.lane = static_cast<int>(lane);
  }
  return static_cast<int>(lane_ends.size());
}

int LaneKeeper::stack(std::vector<Bar>& bars, float gap, bool hold) {
  if (!hold) {
    count_ = stack_in_lanes(bars, gap);
    lanes_.clear();
    for (const Bar& bar : bars) lanes_.emplace(bar.body, bar.lane);
    return count_;
  }
  int count = count_;
  for (Bar& bar : bars) {
    bar.lane = lanes_.emplace(bar.body, count_).first->second;
    count = std::max(count, bar.lane + 1);
  }
  return count;
}

}  // namespace shove::editor
