#include "world/continuation.hpp"

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

#include "geometry/validation.hpp"
#include "narrow/body_geometry.hpp"
#include "step/constraints.hpp"
#include "step/contacts.hpp"
#include "step/roles.hpp"
#include "world/engine.hpp"

namespace shove::detail {
namespace {

/// A body would need half as many constraints. It bounds what a saved world can make the table
/// take.
constexpr std::uint32_t most_colours = 1U << 18U;

/// Makes the slots, with their generations.
void recall_ids(Engine& engine, const WorldMemory& memory) {
  State& state = engine.state;
  const std::size_t count = side_count + memory.bodies.size() + memory.free_ids.size();
  while (state.bodies.size() < count) engine.claim_slot();
  std::vector<bool> taken(count);
  const auto take = [&](BodyId id) {
    if (!id || id.index < side_count || id.index >= count || taken[id.index]) {
      throw Error("the id " + std::to_string(id.index) + " is out of range or repeated");
    }
    taken[id.index] = true;
    state.tenancies[id.index].generation = id.generation;
  };
  for (const BodyMemory& body : memory.bodies) take(body.id);
  for (const BodyId id : memory.free_ids) {
    take(id);
    state.free_slots.push_back(id.index);
  }
}

void recall_contact(State& state, const ContactMemory& contact) {
  const bool known =
      contact.a < contact.b && contact.b >= side_count && contact.b < state.bodies.size() &&
      state.bodies[contact.a].kind != Kind::vacant && state.bodies[contact.b].kind != Kind::vacant;
  if (known) cache_pair(state, contact.a, contact.b);
  if (!known || find_pair(state, contact.a, contact.b)->contact != none) {
    throw Error("a contact is repeated, or names no body");
  }
  check_range("load", contact.load, 0, 1e31);
  check_magnitude("normal", contact.normal);
  check_range("depth", contact.depth, 0, 1e31);
  if (ignore_each_other(state, contact.a, contact.b))
    throw Error("a contact is between bodies that ignore each other");
  check_range("correction", contact.correction, 0, contact.load);
  open_contact(state, {contact.a, contact.b, contact.depth, contact.load, -contact.depth,
                       contact.normal, contact.correction});
  if (contact.a < side_count && state.settings.events) ++state.bodies[contact.b].announced_sides;
}

/// Whether Admission could have made it.
bool is_admissible(const State& state, const ConstraintMemory& memory) {
  const auto [a, b] = std::pair(memory.a, memory.b);
  if (a == b || std::max(a, b) >= state.bodies.size() || state.bodies[a].kind == Kind::vacant ||
      state.bodies[b].kind == Kind::vacant || state.bodies[b].wall)
    return false;
  if (memory.link) {
    const auto rule = state.rules.find({a, b});
    return rule != state.rules.end() && is_linked(state, a, b, rule->second) &&
           memory.part_a + memory.part_b == 0;
  }
  return role_of(state, a, b) == PairRole::solid && memory.part_a < part_count(state, a) &&
         memory.part_b < part_count(state, b);
}

void recall_constraint(State& state, const ConstraintMemory& memory) {
  if (!is_admissible(state, memory))
    throw Error("a constraint is between bodies that cannot have it");
  const ConstraintKey key{memory.a, memory.b, static_cast<std::uint8_t>(memory.part_a),
                          static_cast<std::uint8_t>(memory.part_b), memory.link};
  const auto has_colour = [&](std::uint32_t slot) {
    return std::ranges::binary_search(state.table.edges_of(slot), memory.colour, {},
                                      &ContactTable::Edge::colour);
  };
  const bool moves_a = moves_first(state, key);
  if (memory.colour >= most_colours || has_colour(key.b) || (moves_a && has_colour(key.a)))
    throw Error("a constraint's colour is out of range or repeated");
  if (moves_a && state.step_bodies[key.a].core != state.step_bodies[key.b].core)
    throw Error("a constraint joins a crowd to a body outside it");
  for (const float impulse :
       {memory.push, memory.second_push, std::abs(memory.friction), memory.correction})
    check_range("impulse", impulse, 0, 1e31);
  const Lane lane = state.table.lane(add_constraint(state, key, memory.colour));
  lane.set_impulses(memory.push, memory.second_push, memory.friction);
  lane.correction() = memory.correction;
}

void remember_constraints(const State& state, std::uint32_t slot, WorldMemory& memory) {
  for (const ContactTable::Edge& edge : state.table.edges_of(slot)) {
    const ConstraintKey& key = state.table[edge.id];
    if (key.b != slot) continue;
    const Lane lane = state.table.lane(edge.id);
    const bool two = lane.manifold() != nullptr;
    memory.constraints.push_back(
        {key.a, key.b, key.part_a, key.part_b, key.link, edge.colour, lane[&DiskBlock::push],
         two ? lane[&ManifoldBlock::second_push] : 0,
         two ? lane[&ManifoldBlock::friction_impulse] : 0, lane.correction()});
  }
}

WorldMemory remember(const State& state) {
  WorldMemory memory{.last_rank = state.last_rank, .solver_steps = state.solver_steps};
  state.for_each_body([&](std::uint32_t slot) {
    // An episode is over once the step count has passed `crushed_until`.
    const std::uint64_t until = std::max(state.details[slot].crushed_until, state.step_count);
    memory.bodies.push_back(
        {state.id_of(slot), state.bodies[slot].last_move, state.is_awake(slot),
         static_cast<std::uint32_t>(until - state.step_count), state.bodies[slot].intended,
         state.bodies[slot].has_moved, static_cast<std::uint32_t>(state.leftovers[slot].relaxation),
         state.bodies[slot].last_turn, state.ranks[slot], state.bodies[slot].last_load,
         state.step_bodies[slot].core, state.leftovers[slot].remainder});
    remember_constraints(state, slot, memory);
  });
  for (const std::uint32_t slot : state.free_slots) memory.free_ids.push_back(state.id_of(slot));
  state.for_each_contact([&](const ContactRecord& record) {
    memory.contacts.push_back(
        {record.a, record.b, record.impulse, record.normal, record.depth, record.correction});
  });
  memory.pending_events = state.pending_events;
  return memory;
}

}  // namespace

WorldImage image_of(const World& world) { return image_of(WorldAccess::engine(world)->state); }

WorldImage image_of(const State& state) {
  WorldImage image{state.settings, {}, remember(state), rules_of(state)};
  image.bodies.reserve(state.body_count);
  state.for_each_body([&](std::uint32_t slot) { image.bodies.push_back(def_of(state, slot)); });
  return image;
}

std::vector<Sample<PoseAndVelocity>> sample_bodies(const World& world) {
  const State& state = WorldAccess::engine(world)->state;
  std::vector<Sample<PoseAndVelocity>> samples;
  samples.reserve(state.body_count);
  state.for_each_body([&](std::uint32_t slot) {
    const Body& body = state.bodies[slot];
    if (!body.wall)
      samples.push_back({slot, {{body.position, state.details[slot].angle}, body.velocity}});
  });
  return samples;
}

World recall(const WorldImage& image, std::size_t max_pairs) {
  const auto& [settings, bodies, memory, rules] = image;
  if (bodies.size() != memory.bodies.size()) throw Error("it is for another number of bodies");
  World world(settings);
  Engine& engine = *WorldAccess::engine(world);
  State& state = engine.state;
  state.max_pairs = max_pairs;
  recall_ids(engine, memory);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    validate(bodies[i]);
    check_pair_limit(state);
    engine.fill_slot(memory.bodies[i].id.index, bodies[i]);
  }
  for (const RuledPair& pair : rules) world.set_pair_rule(pair.a, pair.b, pair.rule);
  for (const BodyMemory& remembered : memory.bodies) {
    const std::uint32_t slot = remembered.id.index;
    check_magnitude("last move", remembered.last_move);
    check_magnitude("last intended move", remembered.last_intended);
    state.bodies[slot].last_move = remembered.last_move;
    state.bodies[slot].intended = remembered.last_intended;
    state.bodies[slot].has_moved = remembered.has_moved;
    check_finite("last turn", remembered.last_turn);
    state.bodies[slot].last_turn = remembered.last_turn;
    if (const auto& attach = state.extras(slot).attach) engine.check_attachment(slot, *attach);
    state.details[slot].crushed_until = remembered.crush_steps;
    check_range("relaxation", remembered.relaxation, 0, tolerance::most_relaxation);
    state.leftovers[slot].relaxation = static_cast<float>(remembered.relaxation);
    check_range("load", remembered.load, 0, 1e31);
    check_range("core", remembered.core, 0, 0.125);
    state.bodies[slot].last_load = remembered.load;
    check_magnitude("remainder", remembered.remainder);
    state.leftovers[slot].remainder = remembered.remainder;
    state.set_core(slot, state.bodies[slot].wall ? 0 : remembered.core);
    if (memory.last_rank != 0) state.ranks[slot] = remembered.rank;
    if (!remembered.awake) state.put_to_sleep(slot);
  }
  for (const ContactMemory& contact : memory.contacts) recall_contact(state, contact);
  for (const ConstraintMemory& constraint : memory.constraints)
    recall_constraint(state, constraint);
  if (memory.last_rank != 0) state.last_rank = memory.last_rank;
  state.solver_steps = memory.solver_steps;
  state.pending_events = memory.pending_events;
  state.stats.contacts = memory.contacts.size();
  return world;
}

void limit_pairs(World& world, std::size_t max_pairs) {
  WorldAccess::engine(world)->state.max_pairs = max_pairs;
}

void copy_state(const World& from, World& to) {
  WorldAccess::engine(to)->state = WorldAccess::engine(from)->state;
}

std::size_t state_bytes(const World& world) { return WorldAccess::engine(world)->state.bytes(); }

void attach(World& world, const std::shared_ptr<Journal>& journal) {
  WorldAccess::engine(world)->journals.push_back({journal, journal.get()});
}

}  // namespace shove::detail
