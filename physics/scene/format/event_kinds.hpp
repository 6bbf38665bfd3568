#pragma once

#include <array>
#include <string_view>

#include <shove/contact.hpp>

#include "json/value.hpp"

namespace shove::scene {

struct EventKind {
  EventType type;
  std::string_view name;
  bool has_victim;  ///< It happens to `a`, and `b` is only the cause.
};

inline constexpr std::array event_kinds{
    EventKind{EventType::begin, "begin", false},
    EventKind{EventType::end, "end", false},
    EventKind{EventType::crush, "crush", true},
    EventKind{EventType::breakage, "break", true},
};

[[nodiscard]] const EventKind& kind_of(EventType type);
[[nodiscard]] EventType read_event_type(const json::Value& value);

}  // namespace shove::scene
