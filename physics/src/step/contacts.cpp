#include "step/contacts.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "broad/pair_lists.hpp"
#include "narrow/turning.hpp"
#include "step/constraints.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

void point_pair_at(State& state, const ContactRecord& record, std::uint32_t contact) {
  CachedPair* const from_a = find_pair(state, record.a, record.b);
  CachedPair* const from_b = find_pair(state, record.b, record.a);
  assert(from_a != nullptr && from_b != nullptr && (from_a->contact == none) != (contact == none));
  from_a->contact = from_b->contact = contact;
  state.table.for_each_between(record.a, record.b, [&](std::uint32_t id) {
    if (const Lane lane = state.table.lane(id); !lane.has(trait::shared))
      lane[&DiskBlock::contact] = contact + 1;
  });
}

bool is_in_contact(State& state, const Fold& fold) {
  const CachedPair* const pair = find_pair(state, fold.slot, fold.wall);
  return pair != nullptr && pair->contact != none;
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

    state.free_contacts.reserve(state.contacts.capacity());
  } else {
    contact = state.free_contacts.back();
    state.free_contacts.pop_back();
    state.contacts[contact] = record;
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
      state.both_in_piles(a, b) || !overlaps(state.bodies[a].fat_box, state.bodies[b].fat_box))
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

/// A wall that a body met on its way begins and ends once, however often it was hit. One that it
/// is in contact with, before the step or after it, is reported as any contact is.
void ContactUpdater::find_passed_walls() {
  passed_.clear();
  std::ranges::copy_if(frame_.folds, std::back_inserter(passed_),
                       [&](const Fold& fold) { return !is_in_contact(state_, fold); });
  std::ranges::sort(passed_, {},
                    [](const Fold& fold) { return std::tuple(fold.slot, fold.wall, fold.order); });
}

void ContactUpdater::report_passed_walls() {
  for (const Fold& fold : passed_) {
    const auto is_other = [&](const Fold* other) {
      return other->slot != fold.slot || other->wall != fold.wall;
    };
    const auto report = [&](EventType type, float time) {
      const auto [a, b] = std::minmax(fold.wall, fold.slot);
      const Placement wall{fold.wall, state_.bodies[fold.wall].position};
      const Vec2 point = touch_at(state_, wall, {fold.slot, fold.position}).point;
      frame_.path_events.push_back(
          event_between(state_, type, a, b, point, a == fold.wall ? fold.normal : -fold.normal));
      frame_.path_events.back().fraction = time;
    };
    if (is_in_contact(state_, fold)) continue;
    if (&fold == passed_.data() || is_other(&fold - 1)) report(EventType::begin, fold.since);
    if (&fold == &passed_.back() || is_other(&fold + 1)) report(EventType::end, fold.time);
  }
}

void ContactUpdater::report(EventType type, std::uint32_t contact, float time) {
  const ContactRecord& record = state_.contacts[contact];
  if (!state_.may_report(record.a, record.b)) return;
  Event event = event_of(state_, type, record);
  float last_fold = 0;
  float first_met = 1;
  bool fast = false;
  for (const std::uint32_t slot : {record.a, record.b}) {
    fast = fast || is_fast(state_.bodies[slot], frame_.predicted_of(state_.awake_indices[slot]));
    if (frame_.folds_of(slot).empty()) continue;
    last_fold = std::max(last_fold, frame_.folds_of(slot).back().time);
    fast = true;
    const auto met =
        std::ranges::find(frame_.folds_of(slot), record.a + record.b - slot, &Fold::wall);
    if (type == EventType::begin && met != frame_.folds_of(slot).end()) first_met = met->since;
  }
  event.fraction = std::min(last_fold + (1 - last_fold) * time, first_met);
  if (fast) {
    frame_.path_events.push_back(event);
  } else {
    announce(state_, event, state_.events);
  }
}

/// The constraint that pushes hardest, or else the nearest, speaks for the pair.
Encounter ContactUpdater::encounter_of(std::uint32_t a, std::uint32_t b) const {
  Encounter encounter{{a, b}};
  ContactRecord& record = encounter.record;
  std::optional<std::tuple<float, float, std::uint32_t>> best;
  float nearest = std::numeric_limits<float>::max();
  bool measured = true;
  bool simple = true;
  bool linear = true;
  DVec2 push{0, 0};
  DVec2 friction{0, 0};
  state_.table.for_each_between(a, b, [&](std::uint32_t id) {
    const Lane lane = state_.table.lane(id);
    const DVec2 normal = lane.has(trait::flipped) ? -lane.normal() : lane.normal();
    push += normal * double{lane.load()};
    if (lane.manifold() != nullptr)
      friction += perpendicular(normal) * double{lane[&ManifoldBlock::friction_impulse]};
    record.impulse += lane.load();
    record.correction += lane.correction_impulse();
    nearest = std::min(nearest, lane.after());
    measured = measured && lane.has(trait::shared) && !lane.has(trait::blocking | trait::whole) &&
               lane.is(status::slow);
    simple = simple && !lane.has(trait::shared);
    linear = linear && lane.manifold() == nullptr;
    const std::tuple rank(lane.load(), -lane.after(), lane.a());
    if (best && rank <= *best) return;
    best = rank;
    record.normal = Vec2(normal) + 0.0F;
    encounter.gap = lane.gap();
  });
  // Parts may press in several directions.
  if (!simple && record.impulse > 0)
    record.impulse = std::max(
        length(push) > 0 ? static_cast<float>(dot(push, push + friction) / length(push)) : 0,
        token_load);
  record.correction = std::min(record.correction, record.impulse);
  record.distance =
      encounter.gap + dot(record.normal, state_.moves[b].predicted - state_.moves[a].predicted);
  // Without turns, no two parts are nearer than their plane says.
  const Body& body = state_.bodies[b];
  encounter.decisive =
      simple && (record.impulse > 0 ||
                 (linear && nearest > contact_gap(true, width_of(state_.bodies[a], body),
                                                  slop_of(state_.bodies[a], body))));
  if (measured || encounter.decisive) encounter.distance = nearest;
  return encounter;
}

void ContactUpdater::update(const Encounter& encounter) {
  ContactRecord record = encounter.record;
  const Body& a = state_.bodies[record.a];
  const Body& b = state_.bodies[record.b];
  const CachedPair* const pair = find_pair(state_, record.b, record.a);
  std::uint32_t contact = pair != nullptr ? pair->contact : none;
  const float limit = contact_gap(contact != none, width_of(a, b), slop_of(a, b));
  const bool pushed = record.impulse > 0;
  float distance = encounter.distance.value_or(0);
  if (!encounter.distance ||
      (!encounter.decisive && (contact != none) != (pushed || distance <= limit)))
    distance = gap_at(state_, {record.a, a.position}, {record.b, b.position}).distance;
  record.depth = std::max(0.0F, -distance);
  const auto along = [&](auto move_of) {
    return dot(record.normal, (frame_.*move_of)(state_.awake_indices[record.b]) -
                                  (frame_.*move_of)(state_.awake_indices[record.a]));
  };
  if (pushed || distance <= limit) {
    if (contact != none) {
      state_.contacts[contact] = record;
    } else {
      if (pair == nullptr) cache_pair(state_, record.a, record.b);
      contact = open_contact(state_, record);
      report(EventType::begin, contact, time_to_close(encounter.gap, -along(&Frame::predicted_of)));
    }
  } else if (contact != none) {
    state_.contacts[contact] = record;
    report(EventType::end, contact, time_to_close(limit - encounter.gap, along(&Frame::move_of)));
    close_and_drop(state_, std::exchange(contact, none));
  }

  // A body may have come round to a side that lets it through.
  const bool one_way =
      state_.is(record.a, Options::one_way) || state_.is(record.b, Options::one_way);
  const bool passes = one_way && ignore_each_other(state_, record.a, record.b);
  if (passes && contact != none) {
    report(EventType::end, contact, 1);
    close_and_drop(state_, contact);
  }
  // Admission must see all the parts of two compounds to tell whether they are interlocked.
  if (!passes && !may_interlock(state_, record.a, record.b)) return;
  const bool deep = -record.depth < bad_start_gap(state_, record.a, record.b);
  remove_constraints_of(state_, b.wall ? record.a : record.b, [&](std::uint32_t id) {
    const ConstraintKey& key = state_.table[id];
    return !key.link && key.a + key.b == record.a + record.b &&
           (passes || deep || key.part_a == whole_body);
  });
}

void ContactUpdater::update(std::span<const std::uint32_t> ids) {
  if (state_.settings.events) find_passed_walls();
  pairs_.clear();
  for (const std::uint32_t id : ids) {
    const auto [a, b] = std::minmax(state_.table[id].a, state_.table[id].b);
    pairs_.push_back(std::uint64_t{a} << 32U | b);
  }
  std::ranges::sort(pairs_);
  pairs_.erase(std::ranges::unique(pairs_).begin(), pairs_.end());
  const auto slots_of = [](std::uint64_t pair) {
    return std::array{static_cast<std::uint32_t>(pair >> 32U), static_cast<std::uint32_t>(pair)};
  };
  for_each_fetching_pairs(state_, pairs_, slots_of, [&](std::uint64_t pair) {
    update(encounter_of(slots_of(pair)[0], slots_of(pair)[1]));
  });
  if (state_.settings.events) report_passed_walls();
}

void ContactUpdater::update(std::span<const Encounter> encounters) {
  for (const Encounter& encounter : encounters) update(encounter);
}

}  // namespace shove::detail
