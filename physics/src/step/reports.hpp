#pragma once

#include <cstdint>
#include <vector>

#include "storage/frame.hpp"

// Contacts and events, as the game reads them.

namespace shove::detail {

[[nodiscard]] Event event_between(const State& state, EventType type, std::uint32_t a,
                                  std::uint32_t b, Vec2 point, Vec2 normal);
/// A `begin` or `end` for a contact, with its bodies as they stand.
[[nodiscard]] Event event_of(const State& state, EventType type, const ContactRecord& record);
[[nodiscard]] Contact contact_of(const State& state, const ContactRecord& record);
/// With the body in that slot as `a`.
[[nodiscard]] Contact contact_seen_from(const State& state, std::uint32_t slot,
                                        const CachedPair& pair);
[[nodiscard]] Contact reversed(Contact contact);

/// Appends a `begin` or an `end` to `events`, unless neither body reports it, or the body touches
/// another side of the bounds: to the game the bounds are one body.
void announce(State& state, const Event& event, std::vector<Event>& events);
/// Announces the frame's path events in order of time.
void report_path_events(State& state, const Frame& frame, std::vector<std::uint64_t>& scratch);
/// Each once an episode.
void report_crushes(State& state, const Frame& frame);

}  // namespace shove::detail
