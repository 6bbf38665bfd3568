#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

struct StepSummary {
  StepStats stats;
  std::uint32_t begins = 0;
  std::uint32_t ends = 0;
  std::uint32_t crushes = 0;
  std::uint32_t breaks = 0;
};

struct LoggedEvent {
  int step = 0;
  EventType type = EventType::begin;
  std::uint32_t a = 0;  ///< Into RunLog::names(): an id means nothing outside its own future.
  std::uint32_t b = 0;
  float mass = 0;
  float distance = 0;
  float speed = 0;

  auto operator<=>(const LoggedEvent&) const = default;
};

/// What happened in each step that has been simulated.
class RunLog {
 public:
  /// Beyond this the oldest events are dropped. Their marks on the timeline stay.
  static constexpr std::size_t max_events = 200'000;

  /// Notes the runner's last step, if it is the one after last_step().
  void record(const scene::Runner& runner);
  void forget_after(int step);

  /// The first of the steps that left the deepest overlap; 0 if none left any.
  [[nodiscard]] int deepest_step() const;
  [[nodiscard]] int last_step() const { return static_cast<int>(steps_.size()) - 1; }
  /// Indexed by step.
  [[nodiscard]] const std::vector<StepSummary>& steps() const { return steps_; }
  /// In order of step.
  [[nodiscard]] const std::deque<LoggedEvent>& events() const { return events_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// The first step at which a recording did not replay.
  [[nodiscard]] std::optional<int> divergence() const { return divergence_; }
  void forget_divergence() { divergence_.reset(); }

 private:
  std::uint32_t intern(const std::string& name);

  std::vector<StepSummary> steps_;
  std::deque<LoggedEvent> events_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> name_indices_;
  std::optional<int> divergence_;
};

}  // namespace shove::editor
