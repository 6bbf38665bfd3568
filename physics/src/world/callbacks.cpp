#include "world/callbacks.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "broad/pair_lists.hpp"
#include "step/reports.hpp"

namespace shove::detail {
namespace {

bool listens(const State& state, BodyId id) {
  return state.holds(id) && state.bodies[id.index].has_callbacks;
}

/// The live contact that an event began, or `none`.
std::uint32_t contact_begun_by(State& state, const Event& event) {
  if (!state.holds(event.b)) return none;
  if (event.a != bounds_id) {
    const CachedPair* cached =
        state.holds(event.a) ? find_pair(state, event.b.index, event.a.index) : nullptr;
    return cached != nullptr ? cached->contact : none;
  }
  for (const CachedPair& cached : state.pairs_of(event.b.index)) {
    if (cached.other >= side_count) break;
    if (state.bodies[cached.other].rotation == event.normal) return cached.contact;
  }
  return none;
}

}  // namespace

void CallbackQueue::add_for_both(const State& state, Member member, const Contact& contact) {
  if (listens(state, contact.a)) calls_.push_back({member, contact});
  if (listens(state, contact.b)) calls_.push_back({member, reversed(contact)});
}

void CallbackQueue::collect(State& state) {
  calls_.clear();
  begun_.clear();
  if (state.callbacks.empty()) return;
  for (const Event& event : state.events) {
    if (!listens(state, event.a) && !listens(state, event.b)) continue;
    Contact contact{event.a,     event.b,      event.user_a, event.user_b,
                    event.point, event.normal, {0, 0},       {event.point, event.point}};
    contact.fraction = event.fraction;
    if (event.type == EventType::end) add_for_both(state, &Callbacks::on_end, contact);
    if (event.type != EventType::begin) continue;
    if (const std::uint32_t record = contact_begun_by(state, event); record != none) {
      contact = contact_of(state, state.contacts[record]);
      contact.fraction = event.fraction;
      begun_.push_back(record);
    }
    add_for_both(state, &Callbacks::on_begin, contact);
  }
  if (!state.settings.events) return;
  std::ranges::sort(begun_);
  for (const auto& [slot, callbacks] : state.callbacks) {
    if (!callbacks->on_stay) continue;
    for (const CachedPair& cached : state.pairs_of(slot)) {
      if (cached.contact == none || std::ranges::binary_search(begun_, cached.contact)) continue;
      if (cached.other < side_count ? state.options[slot].reports != 0
                                    : state.may_report(slot, cached.other))
        calls_.push_back({&Callbacks::on_stay, contact_seen_from(state, slot, cached)});
    }
  }
}

void CallbackQueue::run(const State& state) {
  std::exception_ptr first_failure;
  for (const Call& call : calls_) {
    if (!listens(state, call.contact.a)) continue;
    // Held here, since the callback may remove its own body or replace itself.
    const std::shared_ptr<const Callbacks> callbacks = state.callbacks.at(call.contact.a.index);
    try {
      if (const auto& callback = (*callbacks).*call.member) callback(call.contact);
    } catch (...) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace shove::detail
