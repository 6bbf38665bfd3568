#include "step/contacts.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "broad/pair_lists.hpp"
#include "narrow/turning.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

void point_pair_at(State& state, const ContactRecord& record, std::uint32_t contact) {
  CachedPair* const from_a = find_pair(state, record.a, record.b);
  CachedPair* const from_b = find_pair(state, record.b, record.a);
  assert(from_a != nullptr && from_b != nullptr && (from_a->contact == none) != (contact == none));
  from_a->contact = from_b->contact = contact;
}

/// When a gap that shrinks by `closing` in the step has gone.
float time_to_close(float gap, float closing) {
  return gap <= 0 ? 0 : gap < closing ? gap / closing : 1;
}

}  // namespace

std::uint32_t open_contact(State& state, const ContactRecord& record) {
  auto contact = static_cast<std::uint32_t>(state.contacts.size());
  if (state.free_contacts.empty()) {
    make_room(state.contacts, contact + 1);
    state.contacts.push_back(record);
    state.grips.reserve(state.contacts.capacity());
    state.grips.emplace_back();
    state.free_contacts.reserve(state.contacts.capacity());
  } else {
    contact = state.free_contacts.back();
    state.free_contacts.pop_back();
    state.contacts[contact] = record;
    state.grips[contact] = {};
  }
  point_pair_at(state, record, contact);
  return contact;
}

void close_contact(State& state, std::uint32_t contact) {
  point_pair_at(state, state.contacts[contact], none);
  state.contacts[contact] = {};
  state.free_contacts.push_back(contact);
}

void close_and_drop(State& state, std::uint32_t contact) {
  const std::uint32_t a = state.contacts[contact].a;
  const std::uint32_t b = state.contacts[contact].b;
  close_contact(state, contact);
  if (has_bit(state.roaming_bits, a) || has_bit(state.roaming_bits, b) ||
      !overlaps(state.bodies[a].fat_box, state.bodies[b].fat_box))
    drop_pair(state, a, b);
}

void end_contact(State& state, std::uint32_t contact) {
  if (state.settings.events)
    announce(state, event_of(state, EventType::end, state.contacts[contact]), state.pending_events);
  close_contact(state, contact);
}

void end_contacts_of(State& state, std::uint32_t slot) {
  for (const CachedPair& pair : state.pairs_of(slot)) {
    if (pair.contact != none) end_contact(state, pair.contact);
  }
}

/// For shapes that the kernel cannot measure. Past `limit`, any lower bound will do.
inline float ContactUpdater::distance_of(const Constraint& constraint, float limit) const {
  const Body& a = state_.bodies[constraint.slot_a];
  const Body& b = state_.bodies[constraint.slot_b];
  const auto sweep_by = [&](std::uint32_t slot, std::uint32_t body) {
    return body != 0 && state_.bodies[slot].turning
               ? sweep_of(state_, slot, state_.details[slot].last_turn)
               : 0;
  };
  if (constraint.has(Constraint::whole)) {
    const float sweep =
        sweep_by(constraint.slot_a, constraint.a) + sweep_by(constraint.slot_b, constraint.b);
    const SolverBody* const bodies = &frame_.bodies[constraint.first_body];
    const Vec2 move = bodies[constraint.b].move - bodies[constraint.a].move;
    const float across_line = constraint.gap + dot(constraint.normal, move) - sweep;
    if (across_line > limit + constraint.slop ||
        (sweep == 0 && constraint.impulse > 0 && across_line > -constraint.slop))
      return across_line;
  }
  return gap_at(state_, {constraint.slot_a, a.position}, {constraint.slot_b, b.position}).distance;
}

inline bool ContactUpdater::refresh(std::uint32_t index, float& deepest) {
  const Constraint& constraint = frame_.constraints[index];
  if (constraint.has(Constraint::link)) return false;
  const Body& a = state_.bodies[constraint.slot_a];
  const Body& b = state_.bodies[constraint.slot_b];
  float& distance = end_distances_[index];
  const bool in_contact = constraint.contact != none;
  const bool pushed = constraint.impulse > 0;
  const float limit = contact_gap(in_contact, width_of(a, b), constraint.slop);
  if (a.kind > Kind::box || b.kind > Kind::box) distance = distance_of(constraint, limit);
  if (in_contact != (pushed || distance <= limit)) return false;
  if (in_contact) write_record(index, constraint.contact, deepest);
  return true;
}

inline void ContactUpdater::write_record(std::uint32_t index, std::uint32_t contact,
                                         float& deepest) {
  const Constraint& constraint = frame_.constraints[index];
  const float distance = end_distances_[index];
  ContactRecord& record = state_.contacts[contact];
  record = {constraint.slot_a,    constraint.slot_b,         std::max(-distance, 0.0F),
            constraint.impulse,   constraint.moved.distance, constraint.moved.normal,
            constraint.correction};
  if (record.depth > tolerance::restless * constraint.slop &&
      !constraint.has(Constraint::immovable))
    deepest = std::max(deepest, record.depth);
  if (constraint.impulse <= 0) return;
  if (constraint.has(Constraint::coupled)) state_.grips[contact] = frame_.grips[index];
  if (dot(constraint.normal, constraint.moved.normal) >= tolerance::same_way) return;
  // A fast body is beyond the MTV's reach, or a seam gave a false one: report the push instead.
  const SolverBody& a = frame_.bodies[constraint.first_body + constraint.a];
  const SolverBody& b = frame_.bodies[constraint.first_body + constraint.b];
  record.normal = constraint.normal;
  record.distance = distance - dot((b.move - b.predicted) - (a.move - a.predicted), record.normal);
}

void ContactUpdater::refresh_all() {
  const std::uint32_t count = frame_.constraints.size();
  end_distances_.resize(count);
  listed_.resize(count);
  finished_.resize(chunk_count(count));
  pool_.run_chunks(count, [&](const Chunk& chunk) {
    ContactRecord spare;
    Finished finished = kernels_for(state_.settings)
                            .finish_constraints({state_.bodies.data(),
                                                 {state_.contacts.data(), &spare},
                                                 frame_.bodies.data(),
                                                 &frame_.constraints[chunk.first],
                                                 chunk.end - chunk.first,
                                                 state_.is_large(),
                                                 &end_distances_[chunk.first],
                                                 &listed_[chunk.first]});
    const std::span listed(&listed_[chunk.first], std::exchange(finished.listed, 0));
    for (const std::uint32_t i : listed) {
      if (!refresh(chunk.first + i, finished.deepest_overlap)) listed[finished.listed++] = i;
    }
    finished_[chunk.index] = finished;
  });
  std::uint32_t total = 0;
  for (std::uint32_t chunk = 0; chunk < finished_.size(); ++chunk) {
    for (std::uint32_t i = 0; i < finished_[chunk].listed; ++i)
      listed_[total++] = chunk * chunk_size + listed_[chunk * chunk_size + i];
    state_.stats.deepest_overlap =
        std::max(state_.stats.deepest_overlap, finished_[chunk].deepest_overlap);
  }
  listed_.resize(total);
}

/// A wall that a body bounced off begins and ends once, however often it was hit.
void ContactUpdater::report_ricochets() {
  for (const Ricochet& hit : frame_.ricochets) {
    const auto same_wall = [&](const Ricochet& other) { return other.wall == hit.wall; };
    const std::span<const Ricochet> path = frame_.ricochets_of(hit.slot);
    const CachedPair* pair = find_pair(state_, hit.slot, hit.wall);
    if (pair != nullptr && pair->contact != none) continue;
    const auto report = [&](EventType type) {
      const auto [a, b] = std::minmax(hit.wall, hit.slot);
      const Placement wall{hit.wall, state_.bodies[hit.wall].position};
      const Vec2 point = touch_at(state_, wall, {hit.slot, hit.position}).point;
      frame_.path_events.push_back(
          event_between(state_, type, a, b, point, a == hit.wall ? hit.normal : -hit.normal));
      frame_.path_events.back().fraction = hit.time;
    };
    if (std::none_of(path.data(), &hit, same_wall)) report(EventType::begin);
    if (std::none_of(&hit + 1, path.data() + path.size(), same_wall)) report(EventType::end);
  }
}

/// A link that pulls or is still stretched keeps its bodies awake, as a pressed contact does.
void ContactUpdater::watch_link(const Constraint& link) {
  const float distance =
      length(state_.bodies[link.slot_b].position - state_.bodies[link.slot_a].position);
  const float limit = state_.rules.at({link.slot_a, link.slot_b}).max_distance;
  if (link.impulse <= 0 && distance <= limit + tolerance::restless * link.slop) return;
  set_bit(frame_.tethered_bits, link.slot_a, true);
  set_bit(frame_.tethered_bits, link.slot_b, true);
}

void ContactUpdater::report(EventType type, const Constraint& constraint, std::uint32_t contact,
                            float time) {
  if (!state_.settings.events) return;
  Event event = event_of(state_, type, state_.contacts[contact]);
  float last_fold = 0;
  bool fast = false;
  for (const auto& [slot, body] :
       {std::pair(constraint.slot_a, constraint.a), std::pair(constraint.slot_b, constraint.b)}) {
    const Vec2 move = frame_.bodies[constraint.first_body + body].predicted;
    fast = fast || is_fast(state_.bodies[slot], move);
    if (frame_.ricochets.empty() || frame_.ricochets_of(slot).empty()) continue;
    last_fold = std::max(last_fold, frame_.ricochets_of(slot).back().time);
    fast = true;
  }
  event.fraction = last_fold + (1 - last_fold) * time;
  if (fast) {
    frame_.path_events.push_back(event);
  } else {
    announce(state_, event, state_.events);
  }
}

void ContactUpdater::begin_or_end(std::uint32_t index) {
  const Constraint& constraint = frame_.constraints[index];
  const SolverBody& a = frame_.bodies[constraint.first_body + constraint.a];
  const SolverBody& b = frame_.bodies[constraint.first_body + constraint.b];
  if (constraint.contact == none) {
    const std::uint32_t contact = open_contact(state_, {constraint.slot_a, constraint.slot_b});
    write_record(index, contact, state_.stats.deepest_overlap);
    report(EventType::begin, constraint, contact,
           time_to_close(constraint.gap, dot(constraint.normal, a.predicted - b.predicted)));
    return;
  }
  const float width = width_of(state_.bodies[constraint.slot_a], state_.bodies[constraint.slot_b]);
  state_.contacts[constraint.contact].depth = 0;
  report(EventType::end, constraint, constraint.contact,
         time_to_close(contact_gap(true, width, constraint.slop) - constraint.gap,
                       dot(constraint.normal, b.move - a.move)));
  close_and_drop(state_, constraint.contact);
}

/// A body that has come round to a side that lets it through will have no constraint to end them.
void ContactUpdater::end_one_way_contacts() {
  for (const Constraint& constraint : frame_.constraints) {
    if (!constraint.has(Constraint::one_way) || constraint.has(Constraint::retired)) continue;
    const CachedPair* pair = find_pair(state_, constraint.slot_a, constraint.slot_b);
    if (pair == nullptr || pair->contact == none ||
        !ignore_each_other(state_, constraint.slot_a, constraint.slot_b))
      continue;
    report(EventType::end, constraint, pair->contact, 1);
    close_and_drop(state_, pair->contact);
  }
}

void ContactUpdater::update() {
  frame_.tethered_bits.assign(state_.awake_bits.size(), 0);
  if (state_.settings.events) report_ricochets();
  refresh_all();
  // A pile begins tens of thousands at once.
  make_room(state_.contacts,
            state_.contacts.size() -
                std::min<std::size_t>(state_.free_contacts.size(), listed_.size()) +
                listed_.size());
  make_room(state_.events, state_.events.size() + listed_.size());
  const auto ahead = [&](std::uint32_t i) -> const Constraint& {
    return frame_.constraints[listed_[std::min(i, listed_.size() - 1)]];
  };
  for (std::uint32_t i = 0; i < listed_.size(); ++i) {
    // Three steps of one chain: a constraint, its bodies, and their pairs.
    prefetch(&ahead(i + 9));
    for (const auto end : {&Constraint::slot_a, &Constraint::slot_b}) {
      const std::uint32_t slot = ahead(i + 5).*end;
      prefetch_whole(state_.bodies[slot]);
      prefetch(&state_.tenancies[slot]);
      prefetch(&state_.pair_lists[slot]);
      state_.prefetch_pairs(ahead(i + 2).*end);
    }
    if (ahead(i).has(Constraint::link)) {
      watch_link(ahead(i));
    } else {
      begin_or_end(listed_[i]);
    }
  }
  if (state_.uses(Manner::one_way)) end_one_way_contacts();
  for (const Island& island : frame_.islands)
    state_.stats.tested_pairs += island.live ? island.end_constraint - island.first_constraint : 0;
}

}  // namespace shove::detail
