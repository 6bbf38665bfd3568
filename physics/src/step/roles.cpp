#include "step/roles.hpp"

#include "narrow/body_geometry.hpp"
#include "step/contacts.hpp"

namespace shove::detail {
namespace {

/// The corners of a door cut into the wall that it hangs on as soon as it turns.
bool is_frame_of(const State& state, std::uint32_t wall, std::uint32_t door) {
  const std::optional<Hinge>& hinge = state.extras(door).hinge;
  const Extras& extras = state.extras(wall);
  if (!hinge || extras.hinge || !state.bodies[wall].wall) return false;
  const DVec2 offset = DVec2(hinge->pivot) - DVec2(state.bodies[wall].position);
  const Hull pivot = simple_hull({0, 0}, 0, {1, 0});
  for (std::size_t part = 0; part < part_count(state, wall); ++part) {
    if (Obstacle(state, wall, part, pivot).nearest(offset).distance <= state.bodies[door].width)
      return true;
  }
  return false;
}

}  // namespace

bool is_filtered(const State& state, std::uint32_t slot) {
  const Extras& extras = state.extras(slot);
  return extras.sensor || extras.hinge || !extras.enabled || extras.layers != 1 ||
         extras.mask != all_layers || !state.rules_of(slot).empty();
}

Role filtered_role(const State& state, std::uint32_t a, std::uint32_t b) {
  if (!is_present(state, a) || !is_present(state, b)) return Role::ignored;
  const Extras& of_a = state.extras(a);
  const Extras& of_b = state.extras(b);
  const bool in_masks = (of_a.layers & of_b.mask) != 0 && (of_b.layers & of_a.mask) != 0;
  if (!in_masks && std::min(a, b) >= side_count) return Role::ignored;
  if (const auto rule = state.rules.find({a, b});
      rule != state.rules.end() && !rule->second.collide) {
    return Role::ignored;
  }
  if (of_a.sensor || of_b.sensor) return of_a.sensor && of_b.sensor ? Role::ignored : Role::sensor;
  return is_frame_of(state, a, b) || is_frame_of(state, b, a) ? Role::ignored : Role::solid;
}

void refilter(State& state, std::uint32_t slot) {
  for (const Link& link : state.links_of(slot)) {
    if (link.contact != none && role_of(state, slot, link.other) == Role::ignored) {
      close_contact(state, link.contact, state.pending_events);
    }
  }
  for (const auto& [slots, rule] : state.rules_of(slot)) state.wake(slots.second);
}

}  // namespace shove::detail
