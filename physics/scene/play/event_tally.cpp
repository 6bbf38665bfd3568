#include "play/event_tally.hpp"

#include <algorithm>

#include "format/event_kinds.hpp"

namespace shove::scene {
namespace {

std::tuple<EventType, std::string_view, std::string_view> key(EventType type, std::string_view a,
                                                              std::string_view b) {
  return {type, std::min(a, b), std::max(a, b)};
}

}  // namespace

EventTally::EventTally(std::span<const Expectation> expectations) {
  for (const Expectation& expectation : expectations) {
    if (const auto* event = std::get_if<ExpectEvent>(&expectation.check)) {
      counts_.emplace(key(event->type, event->a, event->b), 0);
    }
  }
}

void EventTally::add(const Runner& runner) {
  if (empty()) return;
  for (const Event& event : runner.world().events()) {
    const auto count_for = [&](std::string_view a, std::string_view b) {
      if (const auto found = counts_.find(key(event.type, a, b)); found != counts_.end())
        ++found->second;
    };
    count_for(runner.name(event.a), runner.name(event.b));
    count_for(runner.name(event.a), {});
    if (!kind_of(event.type).has_victim) count_for(runner.name(event.b), {});
  }
}

int EventTally::count(const ExpectEvent& expected) const {
  const auto found = counts_.find(key(expected.type, expected.a, expected.b));
  return found == counts_.end() ? 0 : found->second;
}

}  // namespace shove::scene
