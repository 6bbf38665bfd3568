#include "step/admission.hpp"

#include <algorithm>
#include <ranges>

#include "broad/pair_lists.hpp"
#include "narrow/door_frames.hpp"
#include "solver/clearance.hpp"
#include "step/constraints.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

/// A wall first, and otherwise the older body.
ConstraintKey key_of(const State& state, std::uint32_t a, std::uint32_t b) {
  const auto order = [&](std::uint32_t slot) {
    return std::pair(!state.bodies[slot].wall, state.order_of(slot));
  };
  return order(a) < order(b) ? ConstraintKey{a, b} : ConstraintKey{b, a};
}

Placement start_of(const State& state, std::uint32_t slot) {
  return {slot, state.step_bodies[slot].start};
}

/// Past `enough`, any plane that parts the two will do.
Gap gap_between(const State& state, std::uint32_t a, std::uint32_t b, float enough) {
  const Body& body_a = state.bodies[a];
  const Body& body_b = state.bodies[b];
  const Vec2 offset = state.step_bodies[b].start - state.step_bodies[a].start;
  if (body_a.kind == Kind::disk && body_b.kind == Kind::disk)
    return gap_of_disks(offset, body_a.radius + body_b.radius);
  if (a >= side_count) {
    const Vec2 above = body_b.local_box.min + offset - body_a.local_box.max;
    const Vec2 below = body_a.local_box.min - offset - body_b.local_box.max;
    const Gap widest = std::max(
        {Gap{above.x, {1, 0}}, Gap{above.y, {0, 1}}, Gap{below.x, {-1, 0}}, Gap{below.y, {0, -1}}},
        [](const Gap& p, const Gap& q) { return p.distance < q.distance; });
    if (widest.distance > enough) return widest;
  }
  const Gap gap = gap_at(state, start_of(state, a), start_of(state, b));
  return {gap.distance, part_count(state, a) * part_count(state, b) == 1 ? gap.normal : Vec2(0, 0)};
}

}  // namespace

bool Admission::is_full(std::uint32_t slot) const {
  return state_.step_bodies[slot].degree >= tolerance::pile_degree;
}

void Admission::list(ConstraintKey key, float distance, std::uint32_t contact) {
  const Body& a = state_.bodies[key.a];
  const Body& b = state_.bodies[key.b];
  const bool bad_start =
      a.inverse_mass > 0 && b.inverse_mass > 0 && distance < bad_start_gap(state_, key.a, key.b);
  if (bad_start && contact == none && is_full(key.a) && is_full(key.b)) return;
  candidates_.push_back({key, bad_start && contact == none, contact});
  if (block_each_other(state_, key.a, key.b)) {
    candidates_.back().bad_start = false;
    candidates_.push_back({{key.b, key.a, key.part_b, key.part_a}, false, contact});
  }
}

float Admission::consider_parts(std::uint32_t a, std::uint32_t b, std::uint32_t contact,
                                float near) {
  const auto index_of = [](std::size_t part_a, std::size_t part_b) {
    return static_cast<std::uint32_t>(part_a * max_compound_parts + part_b);
  };
  taken_parts_.clear();
  state_.table.for_each_between(a, b, [&](std::uint32_t id) {
    const ConstraintKey& key = state_.table[id];
    if (key.a == a) taken_parts_.insert(index_of(key.part_a, key.part_b));
  });
  if (taken_parts_.contains(index_of(whole_body, whole_body))) return 0;

  const bool both_yield = both_give_way(state_, a, b);
  const float deep = bad_start_gap(state_, a, b);
  const DVec2 offset = offset_of(state_, {a, b});
  const PartCircles circles(state_, start_of(state_, a), start_of(state_, b));
  // Calls `visit` with each new pair of parts. It skips most of those that are past `limit()`.
  const auto measure = [&](auto limit, auto visit) {
    for_each_part_pair(state_, a, b, [&](PartPair parts) {
      if (circles.further_than(parts, limit()) ||
          taken_parts_.contains(index_of(parts.part_a, parts.part_b)))
        return;
      const Nearest found = closest(state_, a, convex_of(state_, a, parts.part_a),
                                    convex_of(state_, b, parts.part_b), offset);
      visit(Gap{static_cast<float>(found.distance), found.normal},
            ConstraintKey{a, b, static_cast<std::uint8_t>(parts.part_a),
                          static_cast<std::uint8_t>(parts.part_b)});
    });
  };
  // A contact needs a constraint to end it, however far apart the two are.
  if (!taken_parts_.empty()) contact = none;

  // Pushing part by part would never free two whose deep parts have others in their way.
  bool interlocked = false;
  if (taken_parts_.empty() && may_interlock(state_, a, b)) {
    near_gaps_.clear();
    measure([&] { return interlocked ? -max_magnitude : -deep; },
            [&](Gap gap, ConstraintKey /*key*/) {
              if (gap.distance >= -deep) return;
              interlocked = std::ranges::any_of(near_gaps_, [&](Gap other) {
                return gap.distance + other.distance < deep &&
                       dot(gap.normal, other.normal) < -0.5F;
              });
              near_gaps_.push_back(gap);
            });
  }
  if (interlocked) {
    list({a, b, whole_body, whole_body}, 0, contact);
    return 0;
  }

  std::pair<float, ConstraintKey> nearest{std::numeric_limits<float>::max(), {}};
  const std::uint32_t room =
      4 * tolerance::pile_degree - std::min(taken_parts_.size(), 4 * tolerance::pile_degree);
  // From then on only nearer parts are of interest, and most need not be measured.
  const auto keep_nearest = [&] {
    std::ranges::nth_element(near_parts_, near_parts_.begin() + room, {}, [](const auto& parts) {
      return std::tuple(parts.first, parts.second.part_a, parts.second.part_b);
    });
    near = room > 0 ? std::max(near_parts_[room].first, deep) : deep;
    near_parts_.resize(room);
    nearest.first = std::min(near, 0.0F);
  };
  near_parts_.clear();
  bool any_deep = false;
  measure([&] { return std::max(near, nearest.first); },
          [&](Gap gap, ConstraintKey key) {
            const float distance = gap.distance;
            any_deep = any_deep || (both_yield && distance < deep);
            if (distance < near) near_parts_.emplace_back(distance, key);
            if (distance >= near && distance < nearest.first) nearest = {distance, key};
            if (both_yield && near_parts_.size() > std::size_t{2} * room) keep_nearest();
          });
  if (both_yield && near_parts_.size() > room) keep_nearest();
  if (contact != none && near_parts_.empty() && nearest.second.a != none)
    near_parts_.push_back(nearest);
  for (const auto& [distance, key] : near_parts_) list(key, distance, contact);
  return any_deep ? 0 : nearest.first;
}

std::optional<Gap> Admission::consider(std::uint32_t a, std::uint32_t b, WatchedPair::Known known) {
  const float reach = state_.step_bodies[a].reach + state_.step_bodies[b].reach;
  if (reach == 0 || state_.both_in_piles(a, b) || frame_.is_broken(a) || frame_.is_broken(b))
    return std::nullopt;

  const bool convex = part_count(state_, a) * part_count(state_, b) == 1;
  bool admitted = false;
  if (convex && known != WatchedPair::Known::gap)
    state_.table.for_each_between(a, b, [&](std::uint32_t /*id*/) { admitted = true; });
  if (admitted) return std::nullopt;
  const PairRole role = role_of(state_, a, b);
  if (role == PairRole::one_way) return Gap{0, {0, 0}};
  if (role == PairRole::door_frame &&
      !(convex && (hangs_on(state_, a, b) || hangs_on(state_, b, a))))
    return Gap{0, {0, 0}};
  if (role != PairRole::solid) return std::nullopt;

  const std::uint32_t contact =
      known == WatchedPair::Known::in_contact || !convex ? find_pair(state_, a, b)->contact : none;
  const float slop =
      slop_of(state_.bodies[a], state_.bodies[b]) + slop_of(state_.bodies[b], state_.bodies[a]);
  const float margin = tolerance::touch * width_of(state_.bodies[a], state_.bodies[b]) + slop;
  const bool may_meet = contact != none || overlaps(state_.swept_boxes[a], state_.swept_boxes[b]);
  // By rank, since the last bits of a distance may depend on which is first.
  const bool in_order = a < side_count || state_.ranks[a] < state_.ranks[b];
  const auto [first, second] = in_order ? std::pair(a, b) : std::pair(b, a);
  Gap gap{0, {0, 0}};
  if (convex || !may_meet) {
    gap = gap_between(state_, first, second, 2 * (reach + margin));
    if (may_meet && (gap.distance < reach + margin || contact != none))
      list(key_of(state_, a, b), gap.distance, contact);
  } else {
    const ConstraintKey key = key_of(state_, a, b);
    gap.distance = consider_parts(key.a, key.b, contact, reach + margin);
  }
  return Gap{gap.distance - margin - slop, in_order ? gap.normal : -gap.normal};
}

void Admission::consider_links(std::uint32_t slot) {
  if (state_.rules.empty() || !state_.bodies[slot].filtered || frame_.is_broken(slot)) return;
  for (const auto& [slots, rule] : state_.rules_of(slot)) {
    const std::uint32_t other = slots.second;
    const auto is_this_link = [&](const ContactTable::Edge& edge) {
      return edge.other == other && edge.link;
    };
    if (std::ranges::any_of(state_.table.edges_of(slot), is_this_link) ||
        !is_linked(state_, slot, other, rule) || frame_.is_broken(other))
      continue;
    candidates_.push_back({key_of(state_, slot, other)});
    candidates_.back().key.link = true;
  }
}

/// All the bodies of an island have the same core.
void Admission::join_crowds(const ConstraintKey& key, Marks* changed) {
  const float of_a = state_.step_bodies[key.a].core;
  const float of_b = state_.step_bodies[key.b].core;
  if (of_a == of_b) return;
  const float core = std::max(of_a, of_b);
  joiners_.gather(state_, of_a < of_b ? key.a : key.b);
  for (const std::uint32_t slot : joiners_.bodies) state_.set_core(slot, core);
  if (changed == nullptr) return;
  for (const std::uint32_t id : joiners_.constraints) changed->insert(id);
}

void Admission::admit_listed(Marks* changed) {
  const auto order = [&](const Candidate& candidate) {
    const ConstraintKey& key = candidate.key;
    // In a pile each body takes those next to it in rank, so that none takes all.
    const std::uint32_t spread =
        candidate.bad_start ? state_.ranks[key.b] - state_.ranks[key.a] : 0;
    return std::tuple(spread, state_.order_of(key.b), state_.order_of(key.a), key.link, key.part_a,
                      key.part_b);
  };
  std::ranges::sort(candidates_, {}, order);
  candidates_.erase(std::ranges::unique(candidates_, {}, order).begin(), candidates_.end());
  const auto slots_of = [](const Candidate& candidate) {
    return std::array{candidate.key.a, candidate.key.b};
  };
  for_each_fetching_pairs(state_, candidates_, slots_of, [&](const Candidate& candidate) {
    const auto& [key, bad_start, contact] = candidate;
    if (bad_start && is_full(key.a) && is_full(key.b)) return;
    const bool moves_a = moves_first(state_, key);
    if (moves_a) join_crowds(key, changed);

    const std::uint32_t id =
        add_constraint(state_, key, state_.table.free_colour(moves_a ? key.a : none, key.b));
    const Lane lane = state_.table.lane(id);
    if (changed != nullptr) {
      changed->insert(id);
    } else if (contact != none && !lane.has(trait::shared)) {
      lane[&DiskBlock::push] =
          state_.contacts[contact].impulse - state_.contacts[contact].correction;
    }
  });
  candidates_.clear();
}

void Admission::admit_watched() {
  compact_watch_list(state_);
  loop_.run(&Kernels::watch, state_.watched.size(), due_);
  const auto slots_of = [&](Listed due) {
    return std::array{state_.watched[due.item].a, state_.watched[due.item].b};
  };
  for_each_fetching_pairs(state_, due_, slots_of, [&](Listed due) {
    WatchedPair& pair = state_.watched[due.item];
    if (const std::optional<Gap> gap = consider(pair.a, pair.b, pair.known)) {
      pair = {state_.step_bodies[pair.b].start - state_.step_bodies[pair.a].start,
              gap->normal,
              gap->distance,
              WatchedPair::Known::gap,
              pair.a,
              pair.b};
    } else {
      unwatch(state_, *find_pair(state_, pair.a, pair.b));
    }
  });
  for (std::uint32_t i = 0; !state_.rules.empty() && i < frame_.slots.size(); ++i)
    consider_links(frame_.slots[i]);
  admit_listed(nullptr);
}

void Admission::admit_around(std::span<const std::uint32_t> slots, Marks& changed) {
  for (const std::uint32_t slot : slots) {
    consider_links(slot);
    if (state_.bodies[slot].sensor) continue;
    for (const CachedPair& pair : state_.pairs_of(slot)) {
      if (pair.contact != none ||
          overlaps(state_.swept_boxes[slot], state_.swept_boxes[pair.other]))
        consider(
            std::min(slot, pair.other), std::max(slot, pair.other),
            pair.contact != none ? WatchedPair::Known::in_contact : WatchedPair::Known::nothing);
    }
  }
  admit_listed(&changed);
}

void Admission::retire(std::span<const Listed> prepared) {
  distant_.clear();
  for (const std::uint32_t id : select(prepared, reason::distant, retired_)) distant_.insert(id);
  retired_.clear();
  for (const std::uint32_t id : distant_) {
    const Lane lane = state_.table.lane(id);
    bool goes = !lane.has(trait::shared) ||
                state_.step_bodies[lane.a()].reach + state_.step_bodies[lane.b()].reach == 0;
    if (!goes) {
      // A contact keeps a constraint that can end it, and two that block each other keep both.
      bool any_near = false;
      state_.table.for_each_between(
          lane.a(), lane.b(), [&](std::uint32_t other) { any_near |= !distant_.contains(other); });
      const CachedPair* const pair = find_pair(state_, lane.b(), lane.a());
      goes = any_near ? !lane.has(trait::blocking) : pair == nullptr || pair->contact == none;
    }
    if (goes) retired_.append() = id;
  }
  const auto slots_of = [&](std::uint32_t id) {
    return std::array{state_.table[id].a, state_.table[id].b};
  };
  for_each_fetching_pairs(state_, retired_, slots_of,
                          [&](std::uint32_t id) { remove_constraint(state_, id); });
}

}  // namespace shove::detail
