#include "step/sensors.hpp"

#include <algorithm>
#include <bit>

#include "broad/nearby.hpp"
#include "broad/pair_lists.hpp"
#include "narrow/body_geometry.hpp"
#include "narrow/passage.hpp"
#include "narrow/turning.hpp"
#include "step/contacts.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

/// The part of a body's way between two times that no fold falls between.
inline Sweep sweep_between(const State& state, const Frame& frame, std::uint32_t slot, float from,
                           float to) {
  const Body& body = state.bodies[slot];
  const std::uint32_t index = state.awake_indices[slot];
  if (index == none) return {slot, body.position, body.position};
  const float turn = frame.turn_of(index).solved;
  const Vec2 move = body.position - frame.awake[index].start;
  if (const auto path = frame.folds_of(slot); !path.empty()) {
    const auto next = std::ranges::upper_bound(path, from, {}, &Fold::time);
    return {slot, next != path.begin() ? next[-1].position : body.position - body.last_move,
            next != path.end() ? next->position : body.position, -turn * (1 - from),
            -turn * (1 - to)};
  }
  if (from == 0 && to == 1 && !body.turning) return {slot, frame.awake[index].start, body.position};
  return {slot, body.position - move * (1 - from), body.position - move * (1 - to),
          -turn * (1 - from), -turn * (1 - to)};
}

struct AnyWay {
  const State& state;
  const Sweep& a;
  const Sweep& b;

  [[nodiscard]] bool is_still() const {
    return a.from == a.to && b.from == b.to && a.turn_from == a.turn_to && b.turn_from == b.turn_to;
  }

  [[nodiscard]] Gap gap_at_end() const { return gap_at(state, a.at(state, 1), b.at(state, 1)); }
  [[nodiscard]] std::optional<Passage> passage(float touch) const {
    return passage_of(state, a, b, touch);
  }
  [[nodiscard]] Separation touch(float when) const {
    return touch_at(state, a.at(state, when), b.at(state, when));
  }
};

bool is_plain_disk(const Body& body) {
  return body.kind == Kind::disk && !(body.turning && body.filtered);
}

/// The same in closed form, as bullets need.
struct DiskWay {
  DiskWay(const State& state, const Sweep& a, const Sweep& of_b)
      : b(of_b),
        start(b.from - a.from),
        end(b.to - a.to),
        radius_b(state.bodies[b.slot].radius),
        radii(state.bodies[a.slot].radius + radius_b) {}

  [[nodiscard]] bool is_still() const { return start == end; }
  [[nodiscard]] Gap gap_at_end() const { return gap_of_disks(end, radii); }
  [[nodiscard]] std::optional<Passage> passage(float touch) const {
    return passage_of_disks(start, end - start, radii + touch);
  }
  [[nodiscard]] Separation touch(float when) const {
    const Gap gap = gap_of_disks(end - (end - start) * (1 - when), radii);
    return {gap.distance, gap.normal,
            b.to - (b.to - b.from) * (1 - when) - gap.normal * (radius_b + gap.distance / 2)};
  }

  const Sweep& b;
  Vec2 start;
  Vec2 end;
  float radius_b;
  float radii;
};

/// Whether two plain disks, whose swept boxes overlap, came near enough to be worth following.
inline bool may_have_met(const State& state, const Frame& frame, std::uint32_t a, std::uint32_t b) {
  const Vec2 end = state.bodies[b].position - state.bodies[a].position;
  const Vec2 move = frame.move_of(state.awake_indices[b]) - frame.move_of(state.awake_indices[a]);
  const float ago = dot(end, move) / (dot(move, move) + 1e-30F);
  // Clamped to the step without a branch.
  const Vec2 miss = end - move * ((std::abs(ago) - std::abs(ago - 1) + 1) / 2);
  const float near = state.bodies[a].radius + state.bodies[b].radius + skin_of(state.bodies[a]) +
                     skin_of(state.bodies[b]) + 4 * tolerance::rounding * largest(move);
  return dot(miss, miss) <= near * near;
}

}  // namespace

/// A solid body leaves its pairs with stirred sensors to them.
inline void SensorPass::add_pairs_of(std::uint32_t slot, bool only_stirred) {
  const bool sensor = has_bit(state_.sensor_bits, slot);
  if (!sensor && !frame_.folds_of(slot).empty()) return;
  const Aabb& box = state_.swept_boxes[slot];
  const auto matters = [&](std::uint32_t other) {
    return !is_plain_disk(state_.bodies[slot]) || !is_plain_disk(state_.bodies[other]) ||
           may_have_met(state_, frame_, slot, other);
  };
  for (const auto [other, contact, watched] :
       neighbours_of(state_, slot, near_, neighbours_, matters)) {
    if (has_bit(state_.sensor_bits, other) == sensor) continue;
    const bool stirred = has_bit(stirred_bits_, other);
    if (sensor ? only_stirred && !stirred : stirred) continue;
    if (contact == none && !overlaps(box, state_.swept_boxes[other])) continue;
    if (sensor && !frame_.folds_of(other).empty()) continue;
    pairs_.append() = {std::min(slot, other), std::max(slot, other), contact};
  }
}

/// Its swept box holds only the last leg.
void SensorPass::add_folded_pairs(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  Aabb way = merged(body.box(), shifted(body.box(), -body.last_move));
  for (const Fold& hit : frame_.folds_of(slot))
    way = merged(way, shifted(body.local_box, hit.position));
  way = grown(way, tolerance::release * body.width + skin_of(body) +
                       sweep_by(body.last_turn * radians_per_degree, rim_of(body)));
  find_near(state_, way, near_);
  for (const std::uint32_t other : near_) {
    const CachedPair* cached = find_pair(state_, slot, other);
    if (state_.bodies[other].sensor && overlaps(way, state_.swept_boxes[other]) &&
        (cached == nullptr || cached->contact == none))
      pairs_.append() = {std::min(slot, other), std::max(slot, other)};
  }
  for (const auto [other, contact, watched] : state_.pairs_of(slot)) {
    if (state_.bodies[other].sensor && contact != none)
      pairs_.append() = {std::min(slot, other), std::max(slot, other), contact};
  }
}

/// The pairs of a sensor that senses sensors. Fast ones have no cached pairs, so it asks the grid.
void SensorPass::add_sensor_pairs(std::uint32_t slot) {
  const auto add = [&](std::uint32_t other, std::uint32_t contact) {
    const bool stirred = has_bit(stirred_bits_, slot) || has_bit(stirred_bits_, other);
    if (stirred && has_bit(state_.sensor_bits, other) &&
        (slot < other || !state_.is(other, Options::senses_sensors)))
      pairs_.append() = {std::min(slot, other), std::max(slot, other), contact};
  };
  for (const auto [other, contact, watched] : state_.pairs_of(slot)) {
    if (contact != none) add(other, contact);
  }
  find_near(state_, state_.swept_boxes[slot], near_);
  for (const std::uint32_t other : near_) {
    if (!has_bit(state_.sensor_bits, other) ||
        (state_.bodies[slot].wall && state_.bodies[other].wall) ||
        !overlaps(state_.swept_boxes[slot], state_.swept_boxes[other]))
      continue;
    const CachedPair* cached = find_pair(state_, slot, other);
    if (cached == nullptr || cached->contact == none) add(other, none);
  }
}

void SensorPass::list_pairs() {
  pairs_.clear();
  stirred_bits_ = frame_.awake_bits;
  for (const std::uint32_t wall : frame_.changed_walls) set_bit(stirred_bits_, wall, true);
  std::size_t idle_sensors = 0;
  std::size_t stirred_solids = 0;
  for (std::size_t word = 0; word < stirred_bits_.size(); ++word) {
    idle_sensors += std::popcount(state_.sensor_bits[word] & ~stirred_bits_[word]);
    stirred_solids += std::popcount(~state_.sensor_bits[word] & stirred_bits_[word]);
  }
  // The pairs of idle sensors are found from whichever side has fewer bodies.
  const bool by_sensors = idle_sensors <= stirred_solids;
  for (std::size_t word = 0; word < stirred_bits_.size(); ++word) {
    for_each_bit(by_sensors ? state_.sensor_bits[word] : stirred_bits_[word], word,
                 [&](std::uint32_t slot) { add_pairs_of(slot, !has_bit(stirred_bits_, slot)); });
  }
  for (const Fold& hit : frame_.folds) {
    if (&hit == frame_.folds_of(hit.slot).data()) add_folded_pairs(hit.slot);
  }
  state_.for_each_sensor(Options::senses_sensors,
                         [&](std::uint32_t slot) { add_sensor_pairs(slot); });
}

inline bool SensorPass::follow(const Pair& pair, const auto& way, Leg leg, bool touching,
                               float end_distance) {
  const float width = width_of(state_.bodies[pair.a], state_.bodies[pair.b]);
  const float slop = slop_of(state_.bodies[pair.a], state_.bodies[pair.b]);
  if (touching && end_distance <= contact_gap(true, width, slop)) return true;
  // A sensor that only lies flush with the bounds has not met them.
  const float touch = contact_gap(false, width, slop) * (pair.a < side_count ? -1.0F : 1.0F);
  const bool touching_at_end = end_distance <= touch;
  if (!state_.may_report(pair.a, pair.b)) return touching_at_end;

  const bool continuous = state_.settings.continuous && state_.settings.solver == Solver::robust;
  std::optional<Passage> passage;
  if (continuous && !way.is_still()) passage = way.passage(touch);
  if (continuous && way.is_still() && touching_at_end) passage.emplace();
  if (!touching && !touching_at_end && !passage) return false;
  const auto report = [&](EventType type, float when) {
    const Separation where = way.touch(when);
    frame_.path_events.push_back(
        event_between(state_, type, pair.a, pair.b, where.point, where.normal));
    frame_.path_events.back().fraction = leg.from + (leg.to - leg.from) * when;
  };
  if (!touching) report(EventType::begin, passage ? passage->enters : 1);
  if (!touching_at_end) report(EventType::end, passage ? passage->leaves : continuous ? 0 : 1);
  return touching_at_end;
}

inline void SensorPass::update(const Pair& pair) {
  if (role_of(state_, pair.a, pair.b) != PairRole::sensor) return;
  ++state_.stats.tested_pairs;
  bool touching = pair.contact != none;
  Gap end;
  const auto follow_to = [&](const auto& way, Leg leg) {
    end = way.gap_at_end();
    touching = follow(pair, way, leg, touching, end.distance);
  };
  const auto follow_leg = [&](Leg leg) {
    const Sweep a = sweep_between(state_, frame_, pair.a, leg.from, leg.to);
    const Sweep b = sweep_between(state_, frame_, pair.b, leg.from, leg.to);
    if (is_plain_disk(state_.bodies[pair.a]) && is_plain_disk(state_.bodies[pair.b])) {
      follow_to(DiskWay(state_, a, b), leg);
    } else {
      follow_to(AnyWay{state_, a, b}, leg);
    }
  };
  float from = 0;
  const std::span<const Fold> path =
      frame_.folds_of(state_.bodies[pair.a].sensor ? pair.b : pair.a);
  for (std::size_t i = 0; i <= path.size(); ++i) {
    const float to = i < path.size() ? path[i].time : 1;
    if (to > from || i == path.size()) follow_leg({from, to});
    from = to;
  }
  const ContactRecord record{pair.a, pair.b,       std::max(-end.distance, 0.0F),
                             0,      end.distance, end.normal};
  if (touching && pair.contact != none) {
    state_.contacts[pair.contact] = record;
  } else if (touching) {
    cache_pair(state_, pair.a, pair.b);
    open_contact(state_, record);
  } else if (pair.contact != none) {
    close_and_drop(state_, pair.contact);
  }
}

void SensorPass::run() {
  if (!state_.any_sensors) return;
  list_pairs();
  for (const Pair& pair : pairs_) update(pair);
}

}  // namespace shove::detail
