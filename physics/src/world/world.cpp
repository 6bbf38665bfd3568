#include <shove/world.hpp>

#include <string>
#include <utility>

#include <shove/error.hpp>

#include "geometry/validation.hpp"
#include "narrow/body_geometry.hpp"
#include "step/removal.hpp"
#include "step/reports.hpp"
#include "step/tracing.hpp"
#include "world/engine.hpp"

namespace shove {

using detail::Engine;
using detail::Journal;
using detail::State;

namespace {

void refuse_in_callback(const Engine& engine, const char* call) {
  if (engine.in_callbacks) throw Error(std::string(call) + " cannot be called from a callback");
}

[[gnu::noinline]] void set_velocity_in_full(const World& world, Engine& engine, BodyId id,
                                            Vec2 velocity) {
  const std::uint32_t slot = engine.slot_of(id);
  detail::check_magnitude("velocity", velocity);
  const Vec2 old = engine.state.bodies[slot].velocity;
  engine.set_velocity(slot, velocity);
  engine.changed([&](Journal& journal) {
    BodyDef before = world.body(id);
    before.velocity = old;
    journal.changed(world, id, before);
  });
}

[[gnu::noinline]] void note_steering(const World& world, Engine& engine, std::uint32_t slot,
                                     Vec2 velocity) {
  bool full = false;
  for (const auto& [weak, journal] : engine.journals) {
    if (weak.expired()) continue;
    // Member by member: a copy of the whole would wait for its parts to be stored.
    detail::Sample<Vec2>& sample = journal->steering.emplace_back();
    sample.body = slot;
    sample.value = velocity;
    full |= journal->steering.size() >= Journal::max_steering;
  }
  if (full) engine.tell_journals([&](Journal& journal) { journal.steered(world); });
}

/// `before` is the body as it is, with or without its shape; `after` has the same one, or a new
/// one.
void change_body(const World& world, Engine& engine, BodyId id, const BodyDef& before,
                 const BodyDef& after) {
  validate(after);
  if (after.attach) engine.check_attachment(id.index, *after.attach);
  if (after == before) return;
  check_pair_limit(engine.state);
  if (after.attach) {
    engine.change(id.index, before, engine.seated(after, &before));
  } else {
    engine.change(id.index, before, after);
  }
  engine.changed([&](Journal& journal) { journal.changed(world, id, before); });
}

template <class Value>
void set_field(const World& world, Engine& engine, BodyId id, Value BodyDef::* field,
               const Value& value) {
  const std::uint32_t slot = engine.slot_of(id);
  // A journal compares whole bodies, and a new angle needs the shape's box again.
  const bool shaped = !engine.journals.empty() ||
                      std::is_same_v<Value, std::optional<Attachment>> ||
                      engine.state.is(slot, detail::Options::attached);
  const BodyDef before = shaped ? def_of(engine.state, slot) : shapeless_def_of(engine.state, slot);
  BodyDef after = before;
  after.*field = value;
  change_body(world, engine, id, before, after);
}

Pose pose_at(const State& state, std::uint32_t slot, float alpha) {
  const detail::Body& body = state.bodies[slot];
  if (alpha == 1) return {body.position, state.details[slot].angle};
  return {body.position - body.last_move * (1 - alpha),
          state.details[slot].angle - body.last_turn * (1 - alpha)};
}

void check_lengths(std::size_t ids, std::size_t values) {
  if (ids != values)
    throw Error("there are " + std::to_string(ids) + " ids, but " + std::to_string(values) +
                " values");
}

void step_engine(World& world, Engine& engine, Trace* trace) {
  refuse_in_callback(engine, "step");
  engine.tell_journals([&](Journal& journal) { journal.about_to_step(world); });
  engine.stepper.step(trace);
  for (const detail::Breakage& breakage : engine.stepper.breakages())
    engine.snapshots.note_change(breakage.victim);
  engine.changed([&](Journal& journal) { journal.stepped(world); });
  // Destroyed last: what the callbacks captured may own handles to other bodies.
  std::vector<std::shared_ptr<const Callbacks>> of_broken;
  const auto let_go = [&](std::uint32_t slot) {
    if (auto node = engine.state.callbacks.extract(slot))
      of_broken.push_back(std::move(node.mapped()));
  };
  for (const detail::Breakage& breakage : engine.stepper.breakages()) let_go(breakage.victim);
  for (const std::uint32_t orphan : engine.stepper.orphans()) let_go(orphan);
  engine.callbacks.collect(engine.state);
  engine.in_callbacks = true;
  try {
    engine.callbacks.run(engine.state);
  } catch (...) {
    engine.in_callbacks = false;
    throw;
  }
  engine.in_callbacks = false;
}

}  // namespace

World::World(const Settings& settings) : engine_(std::make_shared<Engine>()) {
  set_settings(settings);
}

World::World(std::shared_ptr<Engine> engine) : engine_(std::move(engine)) {}

const Settings& World::settings() const { return engine_->state.settings; }

void World::set_settings(const Settings& settings) {
  validate(settings);
  if (settings == engine_->state.settings) return;
  engine_->set_settings(settings);
  engine_->changed([&](Journal& journal) { journal.settings_changed(*this, {0, 0}); });
}

void World::shift_origin(Vec2 origin) {
  detail::check_magnitude("origin", origin);
  if (origin == Vec2(0, 0)) return;
  const State& state = engine_->state;
  Settings shifted = state.settings;
  if (shifted.bounds) shifted.bounds = detail::shifted(*shifted.bounds, -origin);
  validate(shifted);
  state.for_each_body([&](std::uint32_t slot) {
    detail::check_magnitude("position", state.bodies[slot].position - origin);
    if (const auto& hinge = state.extras(slot).hinge)
      detail::check_magnitude("hinge pivot", hinge->pivot - origin);
  });
  check_pair_limit(state);
  engine_->shift_origin(origin);
  engine_->changed([&](Journal& journal) { journal.settings_changed(*this, origin); });
}

void World::set_job_runner(JobRunner runner) { engine_->stepper.set_job_runner(std::move(runner)); }

BodyId World::add(const BodyDef& body) {
  validate(body);
  if (body.attach) engine_->check_attachment(detail::none, *body.attach);
  check_pair_limit(engine_->state);
  const std::uint32_t slot = engine_->claim_slot();
  if (body.attach) {
    engine_->fill_slot(slot, engine_->seated(body, nullptr));
  } else {
    engine_->fill_slot(slot, body);
  }
  const BodyId id = engine_->state.id_of(slot);
  engine_->changed([&](Journal& journal) { journal.added(*this, id); });
  return id;
}

bool World::remove(BodyId id) {
  if (!contains(id)) return false;
  // Destroyed last: what the callbacks captured may own handles to other bodies.
  State& state = engine_->state;
  const auto remove_one = [&](BodyId gone) {
    auto its_callbacks = state.callbacks.extract(gone.index);
    engine_->snapshots.note_change(gone.index);
    remove_body(state, engine_->cache, gone.index);
    engine_->changed([&](Journal& journal) { journal.removed(*this, gone); });
    return its_callbacks;
  };
  std::vector<decltype(remove_one(id))> of_attached;
  while (!state.attached_to(id.index).empty())
    of_attached.push_back(remove_one(state.id_of(state.attached_to(id.index).begin()->second)));
  const auto callbacks = remove_one(id);
  return true;
}

bool World::contains(BodyId id) const { return engine_->state.holds(id); }

std::size_t World::body_count() const { return engine_->state.body_count; }

std::vector<BodyId> World::bodies() const {
  const State& state = engine_->state;
  std::vector<BodyId> ids;
  ids.reserve(state.body_count);
  state.for_each_body([&](std::uint32_t slot) { ids.push_back(state.id_of(slot)); });
  return ids;
}

BodyDef World::body(BodyId id) const { return def_of(engine_->state, engine_->slot_of(id)); }

void World::set_body(BodyId id, const BodyDef& body) {
  change_body(*this, *engine_, id, this->body(id), body);
}

Vec2 World::position(BodyId id) const {
  return engine_->state.bodies[engine_->slot_of(id)].position;
}

float World::angle(BodyId id) const { return engine_->state.details[engine_->slot_of(id)].angle; }

Vec2 World::velocity(BodyId id) const {
  return engine_->state.bodies[engine_->slot_of(id)].velocity;
}

std::uint64_t World::user(BodyId id) const {
  return engine_->state.details[engine_->slot_of(id)].user;
}

Aabb World::bounding_box(BodyId id) const {
  return engine_->state.bodies[engine_->slot_of(id)].box();
}

Motion World::last_motion(BodyId id) const {
  const detail::Body& body = engine_->state.bodies[engine_->slot_of(id)];
  Motion motion{body.intended, body.last_move};
  if (const float wanted = detail::length(body.intended); wanted > 0) {
    const float blocked = wanted - detail::dot(body.last_move, body.intended) / wanted;
    // The position is rounded, so even a free move comes out a little off.
    if (blocked > detail::tolerance::rounding * 2 * (detail::largest(body.position) + wanted)) {
      motion.blocked = std::min(blocked, wanted);
    }
  }
  return motion;
}

Pose World::interpolated_pose(BodyId id, float alpha) const {
  detail::check_range("alpha", alpha, -1000, 1000);
  return pose_at(engine_->state, engine_->slot_of(id), alpha);
}

void World::set_position(BodyId id, Vec2 position) {
  set_field(*this, *engine_, id, &BodyDef::position, position);
}

void World::set_angle(BodyId id, float degrees) {
  BodyDef def = body(id);
  def.angle = degrees;
  set_body(id, def);
}

void World::set_velocity(BodyId id, Vec2 velocity) {
  Engine& engine = *engine_;
  // Games call this for most bodies in each step, so the common case calls nothing.
  const bool valid = engine.state.holds(id) && std::abs(velocity.x) <= max_magnitude &&
                     std::abs(velocity.y) <= max_magnitude;
  if (valid && engine.state.bodies[id.index].velocity == velocity) return;
  if (!valid || engine.state.bodies[id.index].inverse_mass == 0) [[unlikely]] {
    set_velocity_in_full(*this, engine, id, velocity);
    return;
  }
  engine.state.bodies[id.index].velocity = velocity;
  engine.state.wake(id.index);
  if (!engine.journals.empty()) note_steering(*this, engine, id.index, velocity);
}

void World::set_velocities(std::span<const BodyId> ids, std::span<const Vec2> velocities) {
  check_lengths(ids.size(), velocities.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    static_cast<void>(engine_->slot_of(ids[i]));
    detail::check_magnitude("velocity", velocities[i]);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) set_velocity(ids[i], velocities[i]);
}

void World::read_poses(std::span<const BodyId> ids, std::span<Pose> poses, float alpha) const {
  check_lengths(ids.size(), poses.size());
  detail::check_range("alpha", alpha, -1000, 1000);
  const Engine& engine = *engine_;
  for (std::size_t i = 0; i < ids.size(); ++i)
    poses[i] = pose_at(engine.state, engine.slot_of(ids[i]), alpha);
}

void World::set_layers(BodyId id, std::uint32_t layers) {
  set_field(*this, *engine_, id, &BodyDef::layers, layers);
}

void World::set_mask(BodyId id, std::uint32_t mask) {
  set_field(*this, *engine_, id, &BodyDef::mask, mask);
}

void World::set_mass(BodyId id, float mass) {
  set_field(*this, *engine_, id, &BodyDef::mass, mass);
}

void World::set_enabled(BodyId id, bool enabled) {
  set_field(*this, *engine_, id, &BodyDef::enabled, enabled);
}

void World::set_attachment(BodyId id, const std::optional<Attachment>& attach) {
  set_field(*this, *engine_, id, &BodyDef::attach, attach);
}

void World::set_callbacks(BodyId id, Callbacks callbacks) {
  State& state = engine_->state;
  const std::uint32_t slot = engine_->slot_of(id);
  const auto old = state.callbacks.extract(slot);
  const bool any = callbacks.on_begin || callbacks.on_stay || callbacks.on_end;
  if (any) state.callbacks[slot] = std::make_shared<const Callbacks>(std::move(callbacks));
  engine_->snapshots.note_change(slot);
  state.bodies[slot].has_callbacks = any;
}

void World::set_pair_rule(BodyId a, BodyId b, PairRule rule) {
  const PairRule old = pair_rule(a, b);
  if (a == b) throw Error("a pair rule needs two different bodies");
  validate(rule);
  if (rule == old) return;
  engine_->set_rule(std::min(a, b).index, std::max(a, b).index, a < b ? rule : rule.reversed());
  engine_->changed([&](Journal& journal) { journal.rule_changed(*this, {a, b, rule}); });
}

PairRule World::pair_rule(BodyId a, BodyId b) const {
  const auto found = engine_->state.rules.find({engine_->slot_of(a), engine_->slot_of(b)});
  return found != engine_->state.rules.end() ? found->second : PairRule{};
}

std::vector<RuledPair> World::pair_rules() const { return rules_of(engine_->state); }

PairRole World::pair_role(BodyId a, BodyId b) const {
  return role_of(engine_->state, engine_->slot_of(a), engine_->slot_of(b));
}

void World::step() { step_engine(*this, *engine_, nullptr); }

void World::step(Trace& trace) { step_engine(*this, *engine_, &trace); }

std::uint64_t World::step_count() const { return engine_->state.step_count; }

const StepStats& World::stats() const { return engine_->state.stats; }

std::span<const Event> World::events() const { return engine_->state.events; }

std::span<const Contact> World::contacts() const {
  const State& state = engine_->state;
  if (std::exchange(engine_->contacts_listed, true)) return engine_->contact_list;
  engine_->contact_list.clear();
  // Listed first and read after, so that the scattered records can be fetched ahead.
  std::vector<const detail::ContactRecord*>& records = engine_->contact_records;
  records.clear();
  state.for_each_contact([&](const detail::ContactRecord& record) { records.push_back(&record); });
  for (std::size_t i = 0; i < records.size(); ++i) {
    detail::prefetch(records[std::min(i + 16, records.size() - 1)]);
    const detail::ContactRecord& ahead = *records[std::min(i + 6, records.size() - 1)];
    for (const std::uint32_t slot : {ahead.a, ahead.b}) {
      prefetch_whole(state.bodies[slot]);
    }
    engine_->contact_list.push_back(contact_of(state, *records[i]));
  }
  return engine_->contact_list;
}

std::vector<Contact> World::contacts_of(BodyId id) const {
  std::vector<Contact> found;
  contacts_of(id, found);
  return found;
}

void World::contacts_of(BodyId id, std::vector<Contact>& found) const {
  const State& state = engine_->state;
  const std::uint32_t slot = engine_->slot_of(id);
  found.clear();
  for (const detail::CachedPair& pair : state.pairs_of(slot)) {
    if (pair.contact != detail::none) found.push_back(contact_seen_from(state, slot, pair));
  }
}

std::vector<Overlap> World::overlaps() const {
  std::vector<Overlap> found;
  overlaps(found);
  return found;
}

void World::overlaps(std::vector<Overlap>& found) const {
  const State& state = engine_->state;
  found.clear();
  for_each_box_overlap(state, engine_->near, engine_->neighbours,
                       [&](std::uint32_t a, std::uint32_t b) {
                         if (state.bodies[a].inverse_mass + state.bodies[b].inverse_mass == 0)
                           return;
                         if (role_of(state, a, b) != PairRole::solid) return;
                         const Separation between = separation_of(state, a, b);
                         if (between.distance < 0)
                           found.push_back({state.id_of(a), state.id_of(b), between});
                       });
}

void World::survey(Trace& trace) const { detail::survey(engine_->state, trace); }

void World::save(Snapshot& snapshot) const {
  if (snapshot.saved_.use_count() != 1) snapshot.saved_ = std::make_shared<detail::SavedWorld>();
  engine_->snapshots.save(*snapshot.saved_);
  engine_->tell_journals([&](Journal& journal) { journal.saved(*this); });
}

void World::restore(const Snapshot& snapshot) {
  refuse_in_callback(*engine_, "restore");
  if (snapshot.saved_ == nullptr) throw Error("the snapshot is empty: saving a world fills it");
  const auto old_callbacks = std::exchange(engine_->state.callbacks, {});
  const std::uint64_t last_serial = engine_->state.last_serial;
  engine_->snapshots.restore(*snapshot.saved_);
  engine_->state.last_serial = std::max(last_serial, engine_->state.last_serial);
  engine_->changed([&](Journal& journal) { journal.restored(*this); });
}

std::uint64_t World::hash() const { return engine_->state.hash(); }

std::size_t Snapshot::bytes() const { return saved_ != nullptr ? saved_->bytes() : 0; }

}  // namespace shove
