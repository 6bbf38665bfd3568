#include "world/engine.hpp"

#include "world/unknown_body.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include <shove/error.hpp>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "step/attachments.hpp"
#include "step/constraints.hpp"
#include "step/contacts.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"
#include "world/body_fields.hpp"

namespace shove::detail {
namespace {

/// Beyond any coordinate, yet safe to subtract.
constexpr float endless = 1e30F;

Extras extras_of(const BodyDef& def) {
  Extras extras;
  for_each_body_field([&](const auto& field, std::uint64_t /*bit*/) {
    if constexpr (!std::is_same_v<decltype(field.member), Shape BodyDef::*>)
      extras.*field.member = def.*field.member;
  });
  extras.position = extras.velocity = {0, 0};
  extras.angle = extras.bounce = 0;
  extras.mass = no_extras.mass;
  extras.user = 0;
  return extras;
}

void write_corners(State& state, BodyDetails& details) {
  const std::vector<Corner>& corners = details.shape->corners;
  state.corners.release(details.corners);
  state.corners.allocate(details.corners, static_cast<std::uint32_t>(corners.size()));
  StepCorner* const written = state.corners.column(details.corners);
  for (const PreparedShape::Piece& piece : details.shape->pieces) {
    for (std::uint32_t i = piece.first; i < piece.first + piece.count; ++i)
      written[i] = {corners[i].point, piece.count > 1 ? corners[i].normal : DVec2(0, 0)};
  }
}

Options options_of(const BodyDef& def) {
  const auto flag = [](bool on, Options::Flag bit) { return on ? bit : 0U; };
  const bool soft = def.softness > 0 && def.mass != infinite_mass && !def.hinge && !def.sensor;
  return {flag(def.pushed_by != all_layers, Options::guarded) |
              flag(def.one_way.has_value(), Options::one_way) |
              flag(def.axis.has_value(), Options::railed) |
              flag(def.corner_slip > 0 && !def.hinge && !def.sensor, Options::slips) |
              flag(soft, Options::soft) | flag(def.separation_speed != unlimited, Options::eased) |
              flag(def.carries, Options::carries) |
              flag(def.senses_sensors, Options::senses_sensors) |
              flag(def.attach.has_value(), Options::attached) |
              flag(def.reports != all_layers, Options::quiet),
          soft ? def.softness : 0, def.layers, def.enabled ? def.mask : 0, def.reports};
}

/// Whether the two differ in what decides how the body meets others.
bool meets_differently(const BodyDef& before, const BodyDef& after) {
  Extras extras = extras_of(after);
  extras.reports = before.reports;
  return extras != extras_of(before);
}

/// To the game, a contact ends when it is no longer reported, and begins when it is again.
void announce_change_of_reports(State& state, std::uint32_t slot, const Options& before) {
  const Options& after = state.options[slot];
  if (!state.settings.events || (after.reports == before.reports && after.layers == before.layers))
    return;
  bool at_bounds = false;
  for (const CachedPair& pair : state.pairs_of(slot)) {
    const bool side = pair.other < side_count;
    if (pair.contact == none || (side && std::exchange(at_bounds, true))) continue;
    const auto is_reported = [&](const Options& own) {
      return side ? own.reports != 0 : reports_either(own, state.options[pair.other]);
    };
    if (is_reported(before) == is_reported(after)) continue;
    const EventType type = is_reported(after) ? EventType::begin : EventType::end;
    state.pending_events.push_back(event_of(state, type, state.contacts[pair.contact]));
  }
}

}  // namespace

void Engine::refuse_id(BodyId id) { throw UnknownBody(id); }

void Engine::place_side(std::uint32_t slot) {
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
  side.fat_box = reach;
  state.set_at_rest(slot);
}

void Engine::place_sides() {
  for (std::uint32_t slot = 0; slot < side_count; ++slot) {
    end_contacts_of(state, slot);
    remove_constraints_of(state, slot);
    cache.leave(slot);
    state.bodies[slot] = {};
  }
  for (std::uint32_t slot = 0; slot < side_count && state.settings.bounds; ++slot) {
    place_side(slot);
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
  append(state.options, Options{});
  append(state.serials, 0U);
  append(state.tenancies, Tenancy{});
  append(state.swept_boxes, Aabb{});
  append(state.pair_lists, PairList{});
  append(state.awake_indices, none);
  append(state.step_bodies, StepBody{});
  append(state.moves, StepMove{});
  append(state.ranks, 0U);
  append(state.leftovers, Leftover{});
  state.table.add_slot();
  state.awake_bits.resize(state.bodies.size() / 64 + 1);
  state.wall_bits.resize(state.awake_bits.size());
  state.sensor_bits.resize(state.awake_bits.size());
  state.roaming_bits.resize(state.awake_bits.size());
  for (auto* bits : {&state.crowd_bits, &state.pile_bits, &state.dense_bits})
    bits->resize(state.awake_bits.size());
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
    state.corners.release(details.corners);
    body.width = disk != nullptr ? 2 * disk->radius : std::min(box->size.x, box->size.y);
  } else if (details.shape == nullptr || details.shape->source != def.shape) {
    details.shape = std::make_shared<const PreparedShape>(def.shape);
    write_corners(state, details);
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
  snapshots.note_change(slot);
  body.position = def.position;
  body.velocity = def.velocity;
  const bool locked = def.hinge && def.hinge->locked;
  body.inverse_mass = locked ? 0 : 1 / def.mass;
  body.bounces = def.bounce > 0;
  details.mass = def.mass;
  details.bounce = def.bounce;
  details.user = def.user;
  // An entry that stays is left alone, since `change` comes here while it walks them.
  if (state.is(slot, Options::attached)) {
    const BodyId owner = state.extras(slot).attach->to;
    if (!def.attach || def.attach->to != owner) state.attachments.erase({owner.index, slot});
  }
  if (def.attach) state.attachments.emplace(def.attach->to.index, slot);
  state.options[slot] = options_of(def);
  state.any_options |= state.options[slot].flags;
  if (const Extras extras = extras_of(def); extras != state.extras(slot)) {
    details.extras = extras == no_extras ? nullptr : std::make_shared<const Extras>(extras);
  }
  const bool turnable = body.inverse_mass > 0 && (def.turns || def.hinge);
  const bool driven = def.angular_velocity != 0 || (def.hinge && def.hinge->closing_speed > 0);
  body.turning = (turnable || driven || def.attach) && !locked;
  body.spins = driven && !locked;
  state.set_sensor(slot, def.sensor);
  body.hinged = def.hinge.has_value();
  if (!def.sensor) state.give_rank(slot);
  body.drags = def.floor_friction > 0;
  state.set_filtered(slot, is_filtered(state, slot));
  body.inverse_inertia = 0;
  if (body.turning || def.hinge) measure_swing(state, slot);
  state.any_bouncy |= body.bounces;
  state.any_turning |= body.turning;
  state.largest_inverse_mass = std::max(state.largest_inverse_mass, body.inverse_mass);
  state.any_breakable |= def.strength != unbreakable;
}

void Engine::fill_slot(std::uint32_t slot, const BodyDef& def) {
  write_shape(slot, def);
  write_fields(slot, def);
  state.bodies[slot].stand_still();
  state.leftovers[slot] = {};
  state.set_wall(slot, stands_as_wall(state, slot));
  state.tenancies[slot].occupied = true;
  state.serials[slot] = ++state.last_serial;
  ++state.body_count;
  state.set_at_rest(slot);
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

BodyDef shapeless_def_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const BodyDetails& details = state.details[slot];
  BodyDef def = state.extras(slot);
  def.position = body.position;
  def.angle = details.angle;
  def.mass = details.mass;
  def.velocity = body.velocity;
  def.bounce = details.bounce;
  def.user = details.user;
  return def;
}

BodyDef def_of(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const BodyDetails& details = state.details[slot];
  BodyDef def = shapeless_def_of(state, slot);
  if (body.kind == Kind::disk) def.shape = Disk{body.radius};
  if (body.kind == Kind::box) def.shape = Box{body.half * 2.0F};
  if (body.kind == Kind::other) def.shape = details.shape->source;
  return def;
}

void Engine::change(std::uint32_t slot, const BodyDef& before, const BodyDef& after) {
  Body& body = state.bodies[slot];
  const bool reshaped = after.shape != before.shape || after.angle != before.angle;
  const bool placed = reshaped || after.position != before.position;
  const bool refiltered = meets_differently(before, after);
  const Options options_before = state.options[slot];
  cache.set_roaming(slot, false);
  if (refiltered || after.shape != before.shape || after.bounce != before.bounce ||
      (after.mass == infinite_mass) != (before.mass == infinite_mass))
    remove_constraints_of(state, slot);
  if (reshaped) write_shape(slot, after);
  write_fields(slot, after);
  announce_change_of_reports(state, slot, options_before);
  if (after.position != before.position) {
    body.stand_still();
    state.leftovers[slot] = {};
  }
  if (after.angle != before.angle) state.bodies[slot].last_turn = 0;
  if (placed || refiltered || after.mass != before.mass || after.velocity != before.velocity) {
    state.wake(slot);
    state.set_at_rest(slot);
  }
  if (placed) cache.settle(slot);
  if (after.layers != before.layers || after.mask != before.mask || after.enabled != before.enabled)
    cache.refit(slot);
  if ((placed || refiltered) && body.wall) watch_pairs_of(state, slot);
  update_wall_status(state, cache, slot);
  if (!placed && !refiltered) return;
  (body.wall ? announce_wall : refilter)(state, slot);
  for (const auto& [owner, sensor] : state.attached_to(slot)) {
    if (after.enabled != before.enabled) {
      state.wake(sensor);
      refilter(state, sensor);
    }
    if (after.position == before.position) continue;
    const BodyDef left_behind = def_of(state, sensor);
    change(sensor, left_behind, seated(left_behind, nullptr));
  }
}

void Engine::check_attachment(std::uint32_t slot, const Attachment& attach) const {
  if (!state.holds(attach.to)) throw Error("attach names no body: its id is null or stale");
  if (attach.to.index == slot) throw Error("attach names the sensor itself");
  if (state.is(attach.to.index, Options::attached) ||
      (slot != none && !state.attached_to(slot).empty()))
    throw Error("attach cannot make a chain: a sensor that is attached bears no others");
}

BodyDef Engine::seated(BodyDef def, const BodyDef* before) const {
  const bool stays = before != nullptr && before->enabled && before->attach &&
                     before->attach->to == def.attach->to;
  const Pose pose = stays ? before->pose() : seat_of(state, *def.attach);
  def.position = pose.position;
  def.angle = pose.angle;
  return def;
}

void Engine::shift_origin(Vec2 origin) {
  snapshots.forget_walls();
  // All is moved before anything is sought, so that each body finds the neighbours that it had.
  if (state.settings.bounds) state.settings.bounds = shifted(*state.settings.bounds, -origin);
  for (std::uint32_t slot = 0; slot < side_count && state.settings.bounds; ++slot) place_side(slot);
  state.grid = {};
  state.for_each_body([&](std::uint32_t slot) {
    Body& body = state.bodies[slot];
    body.position -= origin;
    body.unpushed -= origin;
    state.leftovers[slot] = {};
    if (state.bodies[slot].hinged) {
      Extras extras = state.extras(slot);
      extras.hinge->pivot -= origin;
      state.details[slot].extras = std::make_shared<const Extras>(extras);
      measure_swing(state, slot);
    }
    state.set_at_rest(slot);
    body.fat_box = state.swept_boxes[slot] = resting_box(body);
    state.grid.insert(slot, body.fat_box);
  });
  state.for_each_body([&](std::uint32_t slot) { cache.refit(slot); });
  // Rounding may have changed what is a door's frame, or inside a one-way body.
  state.for_each_body([&](std::uint32_t slot) {
    if (state.bodies[slot].hinged || state.is(slot, Options::one_way)) refilter(state, slot);
  });
  for (auto* events : {&state.events, &state.pending_events}) {
    for (Event& event : *events) event.point -= origin;
  }
}

void Engine::set_rule(std::uint32_t a, std::uint32_t b, PairRule rule) {
  for (const auto& slots : {std::pair(a, b), std::pair(b, a)}) {
    if (rule == PairRule{}) {
      state.rules.erase(slots);
    } else {
      state.rules[slots] = slots.first == a ? rule : rule.reversed();
    }
    snapshots.note_change(slots.first);
    state.set_filtered(slots.first, is_filtered(state, slots.first));
    state.wake(slots.first);
    if (std::isfinite(rule.max_distance)) state.give_rank(slots.first);
  }
  remove_constraints_of(state, a, [&](std::uint32_t id) {
    const ConstraintKey& key = state.table[id];
    return key.a + key.b == a + b && (key.link || !rule.collide);
  });
  if (!state.bodies[a].sensor && !state.bodies[b].sensor) watch_pair(state, a, b);
  const CachedPair* pair = find_pair(state, a, b);
  if (pair != nullptr && pair->contact != none && !rule.collide) end_contact(state, pair->contact);
}

}  // namespace shove::detail
