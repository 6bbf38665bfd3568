#include "timeline/run_log.hpp"

#include <algorithm>

namespace shove::editor {

void RunLog::record(const scene::Runner& runner) {
  const int step = runner.step_index();
  if (step != last_step() + 1) return;
  if (!divergence_ && !runner.scene().hashes.empty()) divergence_ = runner.divergence();
  StepSummary& summary = steps_.emplace_back();
  if (step == 0) return;
  summary.stats = runner.world().stats();
  for (const Event& event : runner.world().events()) {
    summary.begins += event.type == EventType::begin;
    summary.ends += event.type == EventType::end;
    summary.crushes += event.type == EventType::crush;
    summary.breaks += event.type == EventType::breakage;
    events_.push_back({step, event.type, intern(runner.name(event.a)), intern(runner.name(event.b)),
                       event.mass, event.distance, event.speed});
    if (events_.size() > max_events) events_.pop_front();
  }
}

int RunLog::deepest_step() const {
  const auto depth = [](const StepSummary& step) { return step.stats.deepest_overlap; };
  return static_cast<int>(std::ranges::max_element(steps_, {}, depth) - steps_.begin());
}

void RunLog::forget_after(int step) {
  if (step < last_step()) steps_.resize(step + 1);
  while (!events_.empty() && events_.back().step > step) events_.pop_back();
}

std::uint32_t RunLog::intern(const std::string& name) {
  const auto [entry, added] =
      name_indices_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
  if (added) names_.push_back(name);
  return entry->second;
}

}  // namespace shove::editor
