#include "timeline/trails.hpp"

#include <algorithm>
#include <utility>

namespace shove::editor {

bool Trails::follow(std::vector<std::string> names) {
  if (names.size() > max_bodies) names.resize(max_bodies);
  if (names == names_) return false;
  names_ = std::move(names);
  poses_.clear();
  return true;
}

void Trails::record(const scene::Runner& runner, int now) {
  const int step = runner.step_index();
  if (names_.empty() || step > now || step < now - length) return;
  auto& row = poses_[step];
  row.clear();
  for (const std::string& name : names_) {
    const BodyId id = runner.find(name);
    row.push_back(runner.world().contains(id) ? std::optional(runner.world().pose(id))
                                              : std::nullopt);
  }
  poses_.erase(poses_.begin(), poses_.lower_bound(now - 2 * length));
  forget_after(now + length);
}

void Trails::forget_after(int step) { poses_.erase(poses_.upper_bound(step), poses_.end()); }

std::optional<int> Trails::first_gap(int now) const {
  if (names_.empty()) return std::nullopt;
  int step = std::max(0, now - length);
  for (auto row = poses_.find(step); row != poses_.end() && row->first == step; ++row) {
    ++step;
  }
  return step <= now ? std::optional(step) : std::nullopt;
}

std::vector<Vec2> Trails::path(std::size_t body, int now) const {
  std::vector<Vec2> points;
  const auto end = poses_.upper_bound(now);
  for (auto row = poses_.lower_bound(now - length); row != end; ++row) {
    if (row->second[body]) points.push_back(row->second[body]->position);
  }
  return points;
}

std::optional<Pose> Trails::pose(const std::string& name, int step) const {
  const auto body = std::ranges::find(names_, name);
  const auto row = poses_.find(step);
  if (body == names_.end() || row == poses_.end()) return std::nullopt;
  return row->second[body - names_.begin()];
}

}  // namespace shove::editor
