#include "world.hpp"

using namespace shove::c;

namespace {

shove_shape lend_shape(const shove_world& world, shove::BodyId id, const shove::Shape& shape) {
  Store store;
  const shove_shape fresh = to_c(shape, store);
  if (fresh.points == nullptr && fresh.parts == nullptr) return fresh;
  shove_world::LentShape& kept = world.shapes[id.index];
  if (kept.shape != shape) kept = {shape, std::move(store), fresh};
  return kept.lent;
}

std::function<void(const shove::Contact&)> callback_of(shove_contact_callback call, void* context) {
  if (call == nullptr) return {};
  return [=](const shove::Contact& contact) {
    const shove_contact told = to_c(contact);
    call(&told, context);
  };
}

void convert(const auto given, auto& converted) {
  converted.resize(given.size());
  std::ranges::transform(given, converted.begin(), [](auto item) { return from_c(item); });
}

}  // namespace

shove_body_def shove_default_body_def() {
  const shove::BodyDef body;
  Store none;
  return to_c(body, to_c(body.shape, none));
}

shove_pair_rule shove_default_pair_rule() { return to_c(shove::PairRule{}); }

shove_status shove_world_add(shove_world* world, const shove_body_def* body, shove_body_id* id) {
  return guarded([&] { give(id, to_c(add(engine(world), from_c(body)))); });
}

shove_status shove_world_remove(shove_world* world, shove_body_id id, bool* removed) {
  return guarded([&] { give(removed, engine(world).remove(from_c(id))); });
}

shove_status shove_world_contains(const shove_world* world, shove_body_id id, bool* contains) {
  return guarded([&] { give(contains, engine(world).contains(from_c(id))); });
}

shove_status shove_world_body_count(const shove_world* world, uint32_t* count) {
  return guarded([&] { give(count, static_cast<uint32_t>(engine(world).body_count())); });
}

shove_status shove_world_bodies(const shove_world* world, shove_body_id* ids, uint32_t capacity,
                                uint32_t* count) {
  return guarded([&] { give_all(engine(world).bodies(), ids, capacity, count); });
}

shove_status shove_world_body(const shove_world* world, shove_body_id id, shove_body_def* body) {
  return guarded([&] {
    const shove::BodyDef def = engine(world).body(from_c(id));
    give(body, to_c(def, lend_shape(*world, from_c(id), def.shape)));
  });
}

shove_status shove_world_set_body(shove_world* world, shove_body_id id,
                                  const shove_body_def* body) {
  return guarded([&] { engine(world).set_body(from_c(id), from_c(body)); });
}

shove_status shove_world_position(const shove_world* world, shove_body_id id,
                                  shove_vec2* position) {
  return guarded([&] { give(position, to_c(engine(world).position(from_c(id)))); });
}

shove_status shove_world_angle(const shove_world* world, shove_body_id id, float* degrees) {
  return guarded([&] { give(degrees, engine(world).angle(from_c(id))); });
}

shove_status shove_world_velocity(const shove_world* world, shove_body_id id,
                                  shove_vec2* velocity) {
  return guarded([&] { give(velocity, to_c(engine(world).velocity(from_c(id)))); });
}

shove_status shove_world_user(const shove_world* world, shove_body_id id, uint64_t* user) {
  return guarded([&] { give(user, engine(world).user(from_c(id))); });
}

shove_status shove_world_bounding_box(const shove_world* world, shove_body_id id, shove_aabb* box) {
  return guarded([&] { give(box, to_c(engine(world).bounding_box(from_c(id)))); });
}

shove_status shove_world_last_motion(const shove_world* world, shove_body_id id,
                                     shove_motion* motion) {
  return guarded([&] {
    const shove::Motion last = engine(world).last_motion(from_c(id));
    give(motion, {to_c(last.intended), to_c(last.actual), last.blocked});
  });
}

shove_status shove_world_interpolated_pose(const shove_world* world, shove_body_id id, float alpha,
                                           shove_pose* pose) {
  return guarded([&] { give(pose, to_c(engine(world).interpolated_pose(from_c(id), alpha))); });
}

shove_status shove_world_read_poses(const shove_world* world, const shove_body_id* ids,
                                    uint32_t count, float alpha, shove_pose* poses) {
  return guarded([&] {
    const shove::World& source = engine(world);
    convert(array_of(ids, count, "ids"), world->given_ids);
    world->found_poses.resize(count);
    source.read_poses(world->given_ids, world->found_poses, alpha);
    give_all(world->found_poses, poses, count, nullptr);
  });
}

shove_status shove_world_set_position(shove_world* world, shove_body_id id, shove_vec2 position) {
  return guarded([&] { engine(world).set_position(from_c(id), from_c(position)); });
}

shove_status shove_world_set_angle(shove_world* world, shove_body_id id, float degrees) {
  return guarded([&] { engine(world).set_angle(from_c(id), degrees); });
}

shove_status shove_world_set_velocity(shove_world* world, shove_body_id id, shove_vec2 velocity) {
  return guarded([&] { engine(world).set_velocity(from_c(id), from_c(velocity)); });
}

shove_status shove_world_set_position_xy(shove_world* world, shove_body_id id, float x, float y) {
  return shove_world_set_position(world, id, {x, y});
}

shove_status shove_world_set_velocity_xy(shove_world* world, shove_body_id id, float x, float y) {
  return shove_world_set_velocity(world, id, {x, y});
}

shove_status shove_world_set_velocities(shove_world* world, const shove_body_id* ids,
                                        uint32_t count, const shove_vec2* velocities) {
  return guarded([&] {
    shove::World& target = engine(world);
    convert(array_of(ids, count, "ids"), world->given_ids);
    convert(array_of(velocities, count, "velocities"), world->given_velocities);
    target.set_velocities(world->given_ids, world->given_velocities);
  });
}

shove_status shove_world_set_layers(shove_world* world, shove_body_id id, uint32_t layers) {
  return guarded([&] { engine(world).set_layers(from_c(id), layers); });
}

shove_status shove_world_set_mask(shove_world* world, shove_body_id id, uint32_t mask) {
  return guarded([&] { engine(world).set_mask(from_c(id), mask); });
}

shove_status shove_world_set_mass(shove_world* world, shove_body_id id, float mass) {
  return guarded([&] { engine(world).set_mass(from_c(id), mass); });
}

shove_status shove_world_set_enabled(shove_world* world, shove_body_id id, bool enabled) {
  return guarded([&] { engine(world).set_enabled(from_c(id), enabled); });
}

shove_status shove_world_set_attachment(shove_world* world, shove_body_id id,
                                        const shove_attachment* attach) {
  return guarded([&] { engine(world).set_attachment(from_c(id), from_c(attach)); });
}

shove_status shove_world_set_callbacks(shove_world* world, shove_body_id id,
                                       const shove_callbacks* callbacks) {
  return guarded([&] {
    const shove_callbacks given = callbacks != nullptr ? *callbacks : shove_callbacks{};
    check_reserved(given, "callbacks");
    engine(world).set_callbacks(from_c(id), {callback_of(given.on_begin, given.context),
                                             callback_of(given.on_stay, given.context),
                                             callback_of(given.on_end, given.context)});
  });
}

shove_status shove_world_set_pair_rule(shove_world* world, shove_body_id a, shove_body_id b,
                                       const shove_pair_rule* rule) {
  return guarded([&] { engine(world).set_pair_rule(from_c(a), from_c(b), from_c(rule)); });
}

shove_status shove_world_pair_rule(const shove_world* world, shove_body_id a, shove_body_id b,
                                   shove_pair_rule* rule) {
  return guarded([&] { give(rule, to_c(engine(world).pair_rule(from_c(a), from_c(b)))); });
}

shove_status shove_world_pair_rules(const shove_world* world, shove_ruled_pair* pairs,
                                    uint32_t capacity, uint32_t* count) {
  return guarded([&] { give_all(engine(world).pair_rules(), pairs, capacity, count); });
}

shove_status shove_world_pair_role(const shove_world* world, shove_body_id a, shove_body_id b,
                                   shove_pair_role* role) {
  return guarded([&] { give(role, to_c(engine(world).pair_role(from_c(a), from_c(b)))); });
}
