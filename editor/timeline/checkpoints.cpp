#include "timeline/checkpoints.hpp"

#include <iterator>

namespace shove::editor {

Checkpoints::Checkpoints(const scene::Runner& start, std::size_t budget) : budget_(budget) {
  // A large world fills the budget within seconds anyway, and each copy of it is a slow frame.
  while (spacing_ < 64 && start.bytes() * 256 > budget_ * static_cast<std::size_t>(spacing_) / 16)
    spacing_ *= 2;
  runners_.emplace(0, start);
  recount();
}

void Checkpoints::offer(const scene::Runner& runner) {
  const int step = runner.step_index();
  if (step % spacing_ != 0 || runners_.contains(step)) return;
  bytes_ += runners_.emplace(step, runner).first->second.bytes();
  while (bytes_ > budget_ && runners_.size() > 1) {
    spacing_ *= 2;
    std::erase_if(runners_, [&](const auto& entry) { return entry.first % spacing_ != 0; });
    recount();
  }
}

const scene::Runner& Checkpoints::before(int step) const {
  return std::prev(runners_.upper_bound(step))->second;
}

void Checkpoints::forget_after(int step) {
  const auto first = runners_.upper_bound(step);
  if (first == runners_.end()) return;
  runners_.erase(first, runners_.end());
  recount();
}

void Checkpoints::recount() {
  bytes_ = 0;
  for (const auto& [step, runner] : runners_) bytes_ += runner.bytes();
}

}  // namespace shove::editor
