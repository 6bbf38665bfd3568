#pragma once

#include <cstdint>

#include "storage/state.hpp"

// Contacts and events, as the game reads them.

namespace shove::detail {

[[nodiscard]] Event event_between(const State& state, EventType type, std::uint32_t a,
                                  std::uint32_t b, Vec2 point, Vec2 normal);
/// A `begin` or `end` for a contact, with its bodies as they stand.
[[nodiscard]] Event event_of(const State& state, EventType type, const ContactRecord& record);
[[nodiscard]] Contact contact_of(const State& state, const ContactRecord& record);

}  // namespace shove::detail
