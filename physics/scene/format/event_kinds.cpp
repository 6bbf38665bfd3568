#include "format/event_kinds.hpp"

#include <shove/scene/scene.hpp>

#include "json/reading.hpp"

namespace shove::scene {

const EventKind& kind_of(EventType type) {
  for (const EventKind& kind : event_kinds) {
    if (kind.type == type) return kind;
  }
  throw Error("unknown event type");
}

std::string_view event_name(EventType type) { return kind_of(type).name; }

EventType read_event_type(const json::Value& value) {
  std::array<std::string_view, event_kinds.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = event_kinds[i].name;
  return event_kinds[json::as_choice(value, names)].type;
}

}  // namespace shove::scene
