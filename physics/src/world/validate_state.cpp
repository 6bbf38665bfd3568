#include <cmath>
#include <string>

#include <shove/error.hpp>

#include "broad/nearby.hpp"
#include "step/roles.hpp"
#include "world/engine.hpp"

namespace shove::detail {
namespace {

void require(bool holds, std::uint32_t slot, const char* fault) {
  if (!holds) throw Error("slot " + std::to_string(slot) + ": " + fault);
}

void validate_body(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  require(std::isfinite(body.position.x + body.position.y + state.details[slot].angle), slot,
          "its pose is not finite");
  require(state.awake_indices[slot] == none, slot, "it is still part of a step");
  require(body.wall == stands_as_wall(state, slot) && body.wall == has_bit(state.wall_bits, slot),
          slot, "its wall flag is wrong");
  require(
      body.sensor == state.extras(slot).sensor && body.sensor == has_bit(state.sensor_bits, slot),
      slot, "its sensor flag is wrong");
  require(body.filtered == is_filtered(state, slot), slot, "its filter flag is wrong");
  const std::optional<Attachment>& attach = state.extras(slot).attach;
  require(attach.has_value() == state.is(slot, Options::attached) &&
              (!attach ||
               (state.holds(attach->to) && state.attachments.contains({attach->to.index, slot}))),
          slot, "its attachment is wrong");
  require(body.local_box == local_box_of(state, slot), slot, "its bounding box is stale");
  // The two are sums of the same terms in different orders.
  const float rounding =
      tolerance::rounding *
      (largest(body.position) + largest(body.local_box.min) + largest(body.local_box.max));
  require(encloses(grown(body.fat_box, rounding), body.box()), slot, "it is outside its fat box");
  require(state.is_awake(slot) || state.swept_boxes[slot] == resting_box(body), slot,
          "it sleeps with a swept box that is not its own");
}

void validate_constraints(State& state, std::uint32_t slot) {
  const std::span<const ContactTable::Edge> edges = state.table.edges_of(slot);
  const StepBody& shown = state.step_bodies[slot];
  require(shown.degree == static_cast<float>(edges.size()) &&
              (shown.core > 0) == has_bit(state.crowd_bits, slot),
          slot, "its degree or its core is wrong");
  require(state.is_awake(slot) || (shown.reach == 0 && shown.start == state.bodies[slot].position &&
                                   is_zero(state.moves[slot].move)),
          slot, "it sleeps, but the solver sees it elsewhere");
  for (const ContactTable::Edge& edge : edges) {
    const ContactTable::Entry& entry = state.table[edge.id];
    const Lane lane = state.table.lane(edge.id);
    require(
        (&edge == edges.data() || (&edge)[-1].colour < edge.colour) && edge.colour == entry.colour,
        slot, "its colours are repeated or out of order");
    require(lane.id() == edge.id && lane.a() == entry.a && lane.b() == entry.b &&
                entry.a + entry.b == slot + edge.other,
            slot, "a lane names other bodies");
    require(entry.anchor != none || state.step_bodies[edge.other].core == shown.core, slot,
            "its neighbour has another core");
    require(lane.push() >= 0 && std::isfinite(lane.push()) && lane.correction() >= 0, slot,
            "an impulse is out of range");
    if (entry.link) continue;
    require(role_of(state, entry.a, entry.b) == PairRole::solid, slot,
            "it has a constraint with a body that it ignores");
    const CachedPair* const pair = find_pair(state, slot, edge.other);
    require(lane[&DiskBlock::contact] ==
                (pair != nullptr && !lane.has(trait::shared) ? pair->contact + 1 : 0),
            slot, "a lane names another contact");
  }
}

/// Returns the number of its contacts with higher slots.
std::size_t validate_pairs(State& state, std::uint32_t slot, Nearby& near) {
  const Body& body = state.bodies[slot];
  std::size_t contacts = 0;
  std::size_t lower = 0;
  std::size_t sides = 0;
  const CachedPair* last = nullptr;
  for (const CachedPair& pair : state.pairs_of(slot)) {
    require(last == nullptr || last->other < pair.other, slot, "its pairs are out of order");
    last = &pair;
    lower += pair.other < slot ? 1 : 0;
    const CachedPair* back = find_pair(state, pair.other, slot);
    require(back != nullptr && back->contact == pair.contact, slot, "a pair is one-sided");
    if (pair.contact == none) continue;
    const ContactRecord& record = state.contacts[pair.contact];
    require(record.a == std::min(slot, pair.other) && record.b == std::max(slot, pair.other), slot,
            "a contact names other bodies");
    require(record.impulse >= record.correction && record.correction >= 0 &&
                std::isfinite(record.impulse) && record.depth >= 0,
            slot, "a contact's numbers are out of range");
    require(!ignore_each_other(state, slot, pair.other), slot, "it touches a body that it ignores");
    contacts += pair.other > slot ? 1 : 0;
    sides += pair.other < side_count ? 1 : 0;
  }
  require(lower == state.pair_lists[slot].lower_count, slot, "its count of lower pairs is wrong");
  if (slot < side_count) return contacts;
  require(body.announced_sides == (state.settings.events ? sides : 0), slot,
          "its contacts with the bounds are miscounted");
  find_near(state, body.fat_box, near);
  for (const std::uint32_t other : near) {
    require(other == slot || !state.may_meet(slot, other) || state.both_in_piles(slot, other) ||
                has_bit(state.roaming_bits, slot) || has_bit(state.roaming_bits, other) ||
                (body.wall && state.bodies[other].wall) || find_pair(state, slot, other) != nullptr,
            slot, "a neighbour is missing from its pairs");
  }
  require(std::ranges::binary_search(near, slot), slot, "the grid has lost it");
  return contacts;
}

}  // namespace

void validate_state(const World& world) {
  Engine& engine = *WorldAccess::engine(world);
  State& state = engine.state;
  std::size_t bodies = 0;
  std::size_t contacts = 0;
  std::size_t entries = 0;
  for (std::uint32_t slot = 0; slot < state.bodies.size(); ++slot) {
    entries += state.pairs_of(slot).size();
    if (slot >= side_count && !state.tenancies[slot].occupied) {
      require(state.pairs_of(slot).empty() && !state.is_awake(slot), slot,
              "it is vacant but in use");
      continue;
    }
    contacts += validate_pairs(state, slot, engine.near);
    if (slot < side_count) continue;
    validate_body(state, slot);
    validate_constraints(state, slot);
    ++bodies;
  }
  require(bodies == state.body_count && entries == state.pair_entries &&
              contacts + state.free_contacts.size() == state.contacts.size(),
          0, "the totals are wrong");
}

}  // namespace shove::detail
