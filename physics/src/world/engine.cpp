#include "world/engine.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include <shove/error.hpp>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "step/contacts.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"

namespace shove::detail {
namespace {

/// Beyond any coordinate, yet safe to subtract.
constexpr float endless = 1e30F;

Extras extras_of(const BodyDef& def) {
  return {def.angular_velocity, def.turns,  def.hinge,  def.friction, def.floor_friction,
          def.strength,         def.sensor, def.layers, def.mask,     def.enabled};
}

}  // namespace

void Engine::refuse_id(BodyId id) {
  throw Error("no body has the id " + std::to_string(id.index) + ":" +
              std::to_string(id.generation) + "; it is null, stale or from another world");
}

void Engine::place_sides() {
  for (std::uint32_t slot = 0; slot < side_count; ++slot) {
    end_contacts_of(state, slot);
    cache.leave(slot);
    state.bodies[slot] = {};
  }
  if (!state.settings.bounds) return;
  for (std::uint32_t slot = 0; slot < side_count; ++slot) {
    const int axis = static_cast<int>(slot / 2);
    const bool low = slot % 2 == 0;
    Body& side = state.bodies[slot];
    side.kind = Kind::side;
    state.set_wall(slot, true);
    side.width = endless;
    side.position[axis] = (low ? state.settings.bounds->min : state.settings.bounds->max)[axis];
    side.rotation = {0, 0};
    side.rotation[axis] = low ? 1 : -1;
    Aabb& reach = state.swept_boxes[slot] = {Vec2(-endless), Vec2(endless)};
    (low ? reach.max : reach.min)[axis] = side.position[axis];
    cache.enter(slot);
    announce_wall(state, slot);
  }
}

void Engine::set_settings(const Settings& settings) {
  const Settings before = std::exchange(state.settings, settings);
  // To the game, contacts end when events go off and begin when they come on.
  if (settings.events != before.events) {
    const EventType type = settings.events ? EventType::begin : EventType::end;
    state.for_each_contact([&](const ContactRecord& record) {
      announce(state, event_of(state, type, record), state.pending_events);
    });
  }
  if (settings.bounds != before.bounds) place_sides();
}

std::uint32_t Engine::claim_slot() {
  if (!state.free_slots.empty()) {
    const std::uint32_t slot = state.free_slots.back();
    state.free_slots.pop_back();
    return slot;
  }
  const auto append = [](auto& items, const auto& item) {
    make_room(items, items.size() + 1);
    items.push_back(item);
  };
  append(state.bodies, Body{});
  append(state.details, BodyDetails{});
  append(state.serials, 0U);
  append(state.tenancies, Tenancy{});
  append(state.swept_boxes, Aabb{});
  append(state.pair_lists, PairList{});
  append(state.awake_indices, none);
  state.awake_bits.resize(state.bodies.size() / 64 + 1);
  state.wall_bits.resize(state.awake_bits.size());
  state.sensor_bits.resize(state.awake_bits.size());
  state.roaming_bits.resize(state.awake_bits.size());
  return static_cast<std::uint32_t>(state.bodies.size() - 1);
}

void Engine::write_shape(std::uint32_t slot, const BodyDef& def) {
  Body& body = state.bodies[slot];
  BodyDetails& details = state.details[slot];
  const auto* disk = std::get_if<Disk>(&def.shape);
  const auto* box = std::get_if<Box>(&def.shape);
  body.kind = disk != nullptr ? Kind::disk : box != nullptr ? Kind::box : Kind::other;
  body.radius = disk != nullptr ? disk->radius : 0;
  body.half = box != nullptr ? box->size * 0.5F : Vec2(0, 0);
  if (body.kind != Kind::other) {
    details.shape = nullptr;
    body.width = disk != nullptr ? 2 * disk->radius : std::min(box->size.x, box->size.y);
  } else if (details.shape == nullptr || details.shape->source != def.shape) {
    details.shape = std::make_shared<const PreparedShape>(def.shape);
    body.width = endless;
    for (std::size_t part = 0; part < part_count(def.shape); ++part) {
      body.width =
          std::min(body.width, static_cast<float>(width_of(hull_of(def.shape, part, {1, 0}))));
    }
  }
  details.angle = def.angle;
  body.rotation = disk != nullptr ? DVec2(1, 0) : rotation_of(def.angle);
  body.local_box = local_box_of(state, slot);
}

void Engine::write_fields(std::uint32_t slot, const BodyDef& def) {
  Body& body = state.bodies[slot];
  BodyDetails& details = state.details[slot];
  body.position = def.position;
  body.velocity = def.velocity;
  const bool locked = def.hinge && def.hinge->locked;
  body.inverse_mass = locked ? 0 : 1 / def.mass;
  body.bounces = def.bounce > 0;
  details.mass = def.mass;
  details.bounce = def.bounce;
  body.user = def.user;
  if (const Extras extras = extras_of(def); extras != state.extras(slot)) {
    details.extras = extras == no_extras ? nullptr : std::make_shared<const Extras>(extras);
  }
  const bool turnable = body.inverse_mass > 0 && (def.turns || def.hinge);
  const bool driven = def.angular_velocity != 0 || (def.hinge && def.hinge->closing_speed > 0);
  body.turning = (turnable || driven) && !locked;
  body.spins = driven && !locked;
  state.set_sensor(slot, def.sensor);
  body.rubs = def.friction > 0;
  body.root_of_friction = std::sqrt(def.friction);
  body.drags = def.floor_friction > 0;
  state.set_filtered(slot, is_filtered(state, slot));
  if (body.turning || def.hinge) measure_swing(state, slot);
  state.any_bouncy |= body.bounces;
  state.any_dragging |= body.drags;
  state.any_coupled |= body.turning || body.rubs;
  state.any_breakable |= def.strength != unbreakable;
}

void Engine::fill_slot(std::uint32_t slot, const BodyDef& def) {
  write_shape(slot, def);
  write_fields(slot, def);
  state.bodies[slot].stand_still();
  state.set_wall(slot, stands_as_wall(state, slot));
  state.tenancies[slot].occupied = true;
  state.serials[slot] = ++state.last_serial;
  ++state.body_count;
  cache.enter(slot);
  state.wake(slot);
  if (state.bodies[slot].wall) announce_wall(state, slot);
}

std::vector<RuledPair> rules_of(const State& state) {
  std::vector<RuledPair> pairs;
  for (const auto& [slots, rule] : state.rules) {
    if (slots.first < slots.second)
      pairs.push_back({state.id_of(slots.first), state.id_of(slots.second), rule});
  }
  return pairs;
}

BodyDef def_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const BodyDetails& details = state.details[slot];
  const Extras& extras = state.extras(slot);
  BodyDef def{Disk{body.radius}, body.position,  details.angle,   details.mass,
              body.velocity,     details.bounce, body.user,       extras.angular_velocity,
              extras.turns,      extras.hinge,   extras.friction, extras.floor_friction,
              extras.strength,   extras.sensor,  extras.layers,   extras.mask,
              extras.enabled};
  if (body.kind == Kind::box) def.shape = Box{body.half * 2.0F};
  if (body.kind == Kind::other) def.shape = details.shape->source;
  return def;
}

void Engine::change(std::uint32_t slot, const BodyDef& before, const BodyDef& after) {
  Body& body = state.bodies[slot];
  const bool reshaped = after.shape != before.shape || after.angle != before.angle;
  const bool placed = reshaped || after.position != before.position;
  const bool refiltered = extras_of(after) != extras_of(before);
  cache.set_roaming(slot, false);
  if (reshaped) write_shape(slot, after);
  write_fields(slot, after);
  if (after.position != before.position) body.stand_still();
  if (after.angle != before.angle) state.details[slot].last_turn = 0;
  if (placed || refiltered || after.mass != before.mass || after.velocity != before.velocity) {
    state.wake(slot);
  }
  if (placed) cache.settle(slot);
  update_wall_status(state, cache, slot);
  if (!placed && !refiltered) return;
  (body.wall ? announce_wall : refilter)(state, slot);
}

void Engine::set_rule(std::uint32_t a, std::uint32_t b, PairRule rule) {
  for (const auto& slots : {std::pair(a, b), std::pair(b, a)}) {
    if (rule == PairRule{}) {
      state.rules.erase(slots);
    } else {
      state.rules[slots] = rule;
    }
    state.set_filtered(slots.first, is_filtered(state, slots.first));
    state.wake(slots.first);
  }
  state.any_coupled |= std::isfinite(rule.max_distance);
  const CachedPair* pair = find_pair(state, a, b);
  if (pair != nullptr && pair->contact != none && !rule.collide) end_contact(state, pair->contact);
}

}  // namespace shove::detail
