#include "timeline/trails.hpp"

#include <algorithm>
#include <utility>

namespace shove::editor {

bool Trails::follow(std::vector<std::string> names) {
  if (names.size() > max_bodies) names.resize(max_bodies);
  if (names == names_) return false;
  names_ = std::move(names);
  positions_.clear();
  return true;
}

void Trails::record(const scene::Runner& runner, int now) {
  const int step = runner.step_index();
  if (names_.empty() || step > now || step < now - length) return;
  auto& row = positions_[step];
  row.clear();
  for (const std::string& name : names_) {
    const BodyId id = runner.find(name);
    row.push_back(runner.world().contains(id) ? std::optional(runner.world().position(id))
                                              : std::nullopt);
  }
  positions_.erase(positions_.begin(), positions_.lower_bound(now - 2 * length));
  forget_after(now + length);
}

void Trails::forget_after(int step) {
  positions_.erase(positions_.upper_bound(step), positions_.end());
}

std::optional<int> Trails::first_gap(int now) const {
  if (names_.empty()) return std::nullopt;
  int step = std::max(0, now - length);
  for (auto row = positions_.find(step); row != positions_.end() && row->first == step; ++row) {
    ++step;
  }
  return step <= now ? std::optional(step) : std::nullopt;
}

std::vector<Vec2> Trails::path(std::size_t body, int now) const {
  std::vector<Vec2> points;
  const auto end = positions_.upper_bound(now);
  for (auto row = positions_.lower_bound(now - length); row != end; ++row) {
    if (row->second[body]) points.push_back(*row->second[body]);
  }
  return points;
}

}  // namespace shove::editor
