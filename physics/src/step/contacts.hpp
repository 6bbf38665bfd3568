#pragma once

#include <cstdint>
#include <vector>

#include "storage/frame.hpp"

namespace shove::detail {

/// The two must be linked, and not in contact. Returns the record's index, and emits nothing.
std::uint32_t open_contact(State& state, const ContactRecord& record);
/// Frees the record, and emits its `end` if events are on.
void close_contact(State& state, std::uint32_t contact, std::vector<Event>& events);
/// Ends all of a body's contacts; the events come with the next step.
void close_contacts_of(State& state, std::uint32_t slot);

/// The gap past which a contact ends.
[[nodiscard]] inline float release_gap(float width, float slop) {
  return tolerance::release * width + slop;
}

/// Begins, refreshes and ends the contacts of the step's notable pairs, once the bodies have their
/// new positions. Bodies that still overlap stay awake.
void update_contacts(State& state, Frame& frame);

}  // namespace shove::detail
