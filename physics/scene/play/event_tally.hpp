#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include <shove/scene/runner.hpp>

namespace shove::scene {

/// Counts the events that some expectations ask about.
class EventTally {
 public:
  explicit EventTally(std::span<const Expectation> expectations);

  [[nodiscard]] bool empty() const { return counts_.empty(); }
  /// Counts the events of the runner's last step.
  void add(const Runner& runner);
  [[nodiscard]] int count(const ExpectEvent& expected) const;

 private:
  /// The names are in alphabetical order, so a single body comes after an empty name.
  std::map<std::tuple<EventType, std::string, std::string>, int, std::less<>> counts_;
};

}  // namespace shove::scene
