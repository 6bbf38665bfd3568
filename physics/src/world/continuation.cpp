#include "world/continuation.hpp"

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

#include "geometry/validation.hpp"
#include "step/contacts.hpp"
#include "step/roles.hpp"
#include "world/engine.hpp"

namespace shove::detail {
namespace {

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
  check_range("second point", contact.second_point, 0, 1);
  check_range("friction", contact.friction, -100, 100);
  const std::uint32_t record =
      open_contact(state, {contact.a, contact.b, contact.depth, contact.load, -contact.depth,
                           contact.normal, contact.correction});
  state.grips[record] = {contact.second_point, contact.friction};
  if (contact.a < side_count && state.settings.events) ++state.bodies[contact.b].announced_sides;
}

WorldMemory remember(const State& state) {
  WorldMemory memory;
  state.for_each_body([&](std::uint32_t slot) {
    // An episode is over once the step count has passed `crushed_until`.
    const std::uint64_t until = std::max(state.details[slot].crushed_until, state.step_count);
    memory.bodies.push_back({state.id_of(slot), state.bodies[slot].last_move, state.is_awake(slot),
                             static_cast<std::uint32_t>(until - state.step_count),
                             state.bodies[slot].intended, state.bodies[slot].has_moved,
                             state.relaxation_of(slot), state.details[slot].last_turn});
  });
  for (const std::uint32_t slot : state.free_slots) memory.free_ids.push_back(state.id_of(slot));
  state.for_each_contact([&](const ContactRecord& record) {
    const Grip grip = state.grips[&record - state.contacts.data()];
    memory.contacts.push_back({record.a, record.b, record.impulse, record.normal, record.depth,
                               record.correction, grip.second_point, grip.friction});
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
    state.details[slot].last_turn = remembered.last_turn;
    if (const auto& attach = state.extras(slot).attach) engine.check_attachment(slot, *attach);
    state.details[slot].crushed_until = remembered.crush_steps;
    check_range("relaxation", remembered.relaxation, 0, tolerance::most_relaxation);
    state.set_relaxation(slot, remembered.relaxation);
    if (!remembered.awake) state.put_to_sleep(slot);
  }
  for (const ContactMemory& contact : memory.contacts) recall_contact(state, contact);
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
