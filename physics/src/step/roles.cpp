#include "step/roles.hpp"

#include "narrow/body_geometry.hpp"
#include "step/constraints.hpp"
#include "step/contacts.hpp"

namespace shove::detail {
namespace {

bool is_all_frame(const State& state, std::uint32_t wall, std::uint32_t door) {
  if (!is_door_at_wall(state, door, wall)) return false;
  for (std::size_t part = 0; part < part_count(state, wall); ++part) {
    if (!is_frame(state, door, wall, part)) return false;
  }
  return true;
}

/// Only a body on the side to which it leads, and outside it, finds it solid.
bool lets_through(const State& state, std::uint32_t gate, std::uint32_t other) {
  if (!state.is(gate, Options::one_way) || state.bodies[other].wall) return false;
  const Body& body = state.bodies[other];
  const Gap gap = gap_at(state, {gate, state.bodies[gate].position}, {other, body.position});
  const DVec2 way = rotated(*state.extras(gate).one_way, state.details[gate].angle);
  return dot(DVec2(gap.normal), way) <= tolerance::inside_one_way * length(way) ||
         -gap.distance > tolerance::inside_one_way * body.width + slop_of(state.bodies[gate], body);
}

}  // namespace

bool is_filtered(const State& state, std::uint32_t slot) {
  const Extras& extras = state.extras(slot);
  return extras.hinge || !extras.enabled || extras.layers != 1 || extras.mask != all_layers ||
         state.is(slot, Options::one_way | Options::senses_sensors | Options::attached) ||
         !state.rules_of(slot).empty();
}

PairRole filtered_role(const State& state, std::uint32_t a, std::uint32_t b) {
  // Most filtered bodies have only layers, which need no look at their extras.
  const Options& options_a = state.options[a];
  const Options& options_b = state.options[b];
  if (state.may_meet(a, b) && std::min(a, b) >= side_count && state.rules.empty() &&
      ((options_a.flags | options_b.flags) &
       (Options::one_way | Options::senses_sensors | Options::attached)) == 0 &&
      !state.bodies[a].hinged && !state.bodies[b].hinged)
    return role_by_sensors(state.bodies[a], state.bodies[b]);
  const Extras& of_a = state.extras(a);
  const Extras& of_b = state.extras(b);
  if (!state.is_on(a) || !state.is_on(b)) return PairRole::switched_off;
  const bool in_masks = (of_a.layers & of_b.mask) != 0 && (of_b.layers & of_a.mask) != 0;
  if (!in_masks && std::min(a, b) >= side_count) return PairRole::layers;
  if (state.bodies[a].filtered && state.bodies[b].filtered) {
    const auto rule = state.rules.find({a, b});
    if (rule != state.rules.end() && !rule->second.collide) return PairRole::rule;
  }
  if (of_a.sensor || of_b.sensor) {
    if ((of_a.attach && of_a.attach->to.index == b) || (of_b.attach && of_b.attach->to.index == a))
      return PairRole::attached;
    const bool blind = of_a.sensor && of_b.sensor && !of_a.senses_sensors && !of_b.senses_sensors;
    return blind ? PairRole::two_sensors : PairRole::sensor;
  }
  if (lets_through(state, a, b) || lets_through(state, b, a)) return PairRole::one_way;
  return is_all_frame(state, a, b) || is_all_frame(state, b, a) ? PairRole::door_frame
                                                                : PairRole::solid;
}

void refilter(State& state, std::uint32_t slot) {
  for (const CachedPair& cached : state.pairs_of(slot)) {
    if (cached.contact != none && ignore_each_other(state, slot, cached.other)) {
      end_contact(state, cached.contact);
    }
  }
  remove_constraints_of(state, slot, [&](std::uint32_t id) {
    const ConstraintKey& key = state.table[id];
    return !key.link && ignore_each_other(state, key.a, key.b);
  });
  for (const auto& [slots, rule] : state.rules_of(slot)) state.wake(slots.second);
}

}  // namespace shove::detail
