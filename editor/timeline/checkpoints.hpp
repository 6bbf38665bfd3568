#pragma once

#include <cstddef>
#include <map>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// Copies of a run at evenly spaced steps. The spacing doubles whenever they outgrow the budget;
/// only the copy of step 0 is kept whatever its size.
class Checkpoints {
 public:
  Checkpoints(const scene::Runner& start, std::size_t budget);

  /// Keeps a copy if one is due at the runner's step.
  void offer(const scene::Runner& runner);
  /// The latest one at or before `step`, which is 0 or more.
  [[nodiscard]] const scene::Runner& before(int step) const;
  void forget_after(int step);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::size_t budget() const { return budget_; }
  [[nodiscard]] int spacing() const { return spacing_; }

 private:
  void recount();

  std::map<int, scene::Runner> runners_;
  std::size_t budget_;
  std::size_t bytes_ = 0;
  int spacing_ = 16;
};

}  // namespace shove::editor
