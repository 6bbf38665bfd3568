#include "step/contacts.hpp"

#include <algorithm>

#include "broad/links.hpp"
#include "narrow/body_geometry.hpp"
#include "step/reports.hpp"

namespace shove::detail {
namespace {

void set_links(State& state, const ContactRecord& record, std::uint32_t contact) {
  find_link(state, record.a, record.b)->contact = contact;
  find_link(state, record.b, record.a)->contact = contact;
}

/// A body that crossed a sensor within the step begins and ends a contact at once.
void sense_crossing(State& state, const Pair& pair, const Mover* movers) {
  const Vec2 move = movers[pair.mover_b].move - movers[pair.mover_a].move;
  if (!state.settings.continuous || state.settings.solver != Solver::robust) return;
  if (pair.end_distance > length(move)) return;
  Cast first;
  for_each_part_pair(state, pair.a, pair.b, [&](PartPair parts) {
    const Cast cast = Obstacle(state, parts).cast(pair.offset, move);
    if (cast.hit && cast.fraction > 0 && cast.fraction <= first.fraction) first = cast;
  });
  if (!first.hit || !state.settings.events) return;
  const auto then = [&](std::uint32_t slot, std::uint32_t mover) {
    const auto left = static_cast<float>(1 - first.fraction);
    return Placement{slot, state.bodies[slot].position - movers[mover].move * left};
  };
  const Vec2 point =
      separation_at(state, then(pair.a, pair.mover_a), then(pair.b, pair.mover_b)).point;
  for (const EventType type : {EventType::begin, EventType::end}) {
    state.events.push_back(event_between(state, type, pair.a, pair.b, point, first.normal));
  }
}

/// A link that is still stretched keeps its bodies awake, as an overlap does.
void watch_link(State& state, const Pair& pair) {
  const float distance = length(state.bodies[pair.b].position - state.bodies[pair.a].position);
  if (distance <= state.rules.at({pair.a, pair.b}).max_distance + tolerance::restless * pair.slop)
    return;
  if (pair.moves(pair.mover_a)) state.wake(pair.a);
  if (pair.moves(pair.mover_b)) state.wake(pair.b);
}

bool is_restless(const State& state, const Pair& pair) {
  return -pair.end_distance > tolerance::restless * pair.slop && pair.role == Role::solid &&
         state.bodies[pair.a].inverse_mass + state.bodies[pair.b].inverse_mass > 0;
}

/// The kernels' figure counts islands that were solved again, too.
float deepest_overlap_in(const State& state, Frame& frame, const Batch& batch) {
  const std::span islands(&frame.islands[batch.first_island],
                          batch.end_island - batch.first_island);
  if (batch.deepest_overlap == 0 || std::ranges::all_of(islands, &Island::live))
    return batch.deepest_overlap;
  float deepest = 0;
  for (const Island& island : islands) {
    if (!island.live) continue;
    for (const Pair& pair : frame.pairs_of(island)) {
      if (-pair.end_distance > deepest && is_restless(state, pair)) deepest = -pair.end_distance;
    }
  }
  return deepest;
}

void update_contact(State& state, const Pair& pair, const Mover* movers) {
  if (pair.role == Role::link) return watch_link(state, pair);
  const float depth = std::max(-pair.end_distance, 0.0F);
  const float limit = pair.contact != none ? release_gap(pair.width, pair.slop)
                                           : tolerance::touch * pair.width + pair.slop;
  if (pair.load <= 0 && pair.end_distance > limit) {
    if (pair.contact != none) {
      state.contacts[pair.contact].normal = pair.moved.normal;
      close_contact(state, pair.contact, state.events);
      // The link may have outlived its margins only for the contact.
      if (!overlaps(state.bodies[pair.a].margin_box, state.bodies[pair.b].margin_box))
        unlink(state, pair.a, pair.b);
    } else if (pair.role == Role::sensor) {
      sense_crossing(state, pair, movers);
    }
    return;
  }
  const bool begins = pair.contact == none;
  ContactRecord& record =
      state.contacts[begins ? open_contact(state, {pair.a, pair.b}) : pair.contact];
  record.normal = pair.moved.normal;
  record.distance = pair.moved.distance;
  record.depth = depth;
  record.load = pair.load;
  if (pair.load * (tolerance::same_way - dot(pair.push_normal, pair.moved.normal)) > 0) {
    // A fast body is beyond the MTV's reach, or a seam gave a false one: report the push instead.
    const Vec2 push = (movers[pair.mover_b].move - movers[pair.mover_b].own) -
                      (movers[pair.mover_a].move - movers[pair.mover_a].own);
    record.normal = pair.push_normal;
    record.distance = pair.end_distance - dot(push, record.normal);
  }
  if (begins && state.settings.events)
    state.events.push_back(event_of(state, EventType::begin, record));
  if (!is_restless(state, pair)) return;
  state.stats.deepest_overlap = std::max(state.stats.deepest_overlap, depth);
  if (pair.moves(pair.mover_a)) state.wake(pair.a);
  if (pair.moves(pair.mover_b)) state.wake(pair.b);
}

}  // namespace

std::uint32_t open_contact(State& state, const ContactRecord& record) {
  auto contact = static_cast<std::uint32_t>(state.contacts.size());
  if (state.free_contacts.empty()) {
    make_room(state.contacts, contact + 1);
    state.contacts.push_back(record);
    state.free_contacts.reserve(state.contacts.capacity());
  } else {
    contact = state.free_contacts.back();
    state.free_contacts.pop_back();
    state.contacts[contact] = record;
  }
  set_links(state, record, contact);
  return contact;
}

void close_contact(State& state, std::uint32_t contact, std::vector<Event>& events) {
  ContactRecord& record = state.contacts[contact];
  if (state.settings.events) events.push_back(event_of(state, EventType::end, record));
  set_links(state, record, none);
  record = {};
  state.free_contacts.push_back(contact);
}

void close_contacts_of(State& state, std::uint32_t slot) {
  for (const Link& link : state.links_of(slot)) {
    if (link.contact != none) close_contact(state, link.contact, state.pending_events);
  }
}

void update_contacts(State& state, Frame& frame) {
  StepStats& stats = state.stats;
  std::uint32_t count = 0;
  for (const Batch& batch : frame.batches) {
    for (const std::uint32_t i : std::span(&frame.notable[batch.first_pair], batch.notable_count)) {
      frame.notable[count++] = batch.first_pair + i;
    }
    stats.deepest_overlap =
        std::max(stats.deepest_overlap, deepest_overlap_in(state, frame, batch));
  }
  const auto ahead = [&](std::uint32_t i) -> const Pair& {
    return frame.pairs[frame.notable[std::min(i, count - 1)]];
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    // Three steps of one chain: a pair, its bodies, and their links.
    prefetch(&ahead(i + 9));
    prefetch(&ahead(i + 9).end_distance);
    for (const auto end : {&Pair::a, &Pair::b}) {
      const std::uint32_t slot = ahead(i + 5).*end;
      prefetch_whole(state.bodies[slot]);
      prefetch(&state.tenancies[slot]);
      prefetch(&state.link_lists[slot]);
      state.prefetch_links(ahead(i + 2).*end);
    }
    const Pair& pair = ahead(i);
    if (frame.islands[pair.island].live) update_contact(state, pair, frame.movers.data());
  }
  for (const Island& island : frame.islands) {
    stats.tested_pairs += island.live ? island.end_pair - island.first_pair : 0;
  }
}

}  // namespace shove::detail
