#include "world.hpp"

#include <span>

namespace shove::c {
namespace {

static_assert(to_c(PairRole::one_way) == SHOVE_ROLE_ONE_WAY);

void refuse_while_stepping(const shove_world* world, const char* call) {
  if (required(world, "world").stepping)
    throw Error(std::string(call) + " cannot be called from a callback");
}

}  // namespace

BodyId add(World& world, const BodyDef& body) {
  const BodyId id = world.add(body);
  if (id.index < SHOVE_INDEX_LIMIT) return id;
  world.remove(id);
  throw Error("the world is full, with " + std::to_string(world.body_count()) + " bodies");
}

void step(shove_world* world, Trace* trace) {
  refuse_while_stepping(world, "step");
  const Raised stepping(world->stepping);
  trace != nullptr ? world->world.step(*trace) : world->world.step();
}

}  // namespace shove::c

using namespace shove::c;

struct shove_snapshot {
  shove::Snapshot snapshot;
  mutable std::vector<std::byte> bytes;
};

shove_settings shove_default_settings() { return to_c(shove::Settings{}); }

shove_status shove_world_create(const shove_settings* settings, shove_world** world) {
  return create(world, settings);
}

shove_status shove_world_destroy(shove_world* world) {
  return guarded([&] {
    if (world != nullptr) refuse_while_stepping(world, "destroy");
    delete world;
  });
}

shove_status shove_world_settings(const shove_world* world, shove_settings* settings) {
  return guarded([&] { give(settings, to_c(engine(world).settings())); });
}

shove_status shove_world_set_settings(shove_world* world, const shove_settings* settings) {
  return guarded([&] { engine(world).set_settings(from_c(settings)); });
}

shove_status shove_world_shift_origin(shove_world* world, shove_vec2 origin) {
  return guarded([&] { engine(world).shift_origin(from_c(origin)); });
}

shove_status shove_world_set_job_runner(shove_world* world, shove_job_runner runner,
                                        void* context) {
  using Job = std::function<void(int)>;
  const auto run = [=](int count, const Job& job) {
    const Job* held = &job;
    const auto call = [](int32_t number, void* at) { (**static_cast<const Job**>(at))(number); };
    runner(count, call, static_cast<void*>(&held), context);
  };
  return guarded(
      [&] { engine(world).set_job_runner(runner != nullptr ? run : shove::JobRunner()); });
}

shove_status shove_world_step(shove_world* world) {
  return guarded([&] { step(world, nullptr); });
}

shove_status shove_world_step_count(const shove_world* world, uint64_t* steps) {
  return guarded([&] { give(steps, engine(world).step_count()); });
}

shove_status shove_world_events(const shove_world* world, const shove_event** events,
                                uint32_t* count) {
  return guarded([&] {
    const std::span found = engine(world).events();
    give_view(found, world->events, events, count);
  });
}

shove_status shove_world_contacts(const shove_world* world, const shove_contact** contacts,
                                  uint32_t* count) {
  return guarded([&] {
    const std::span found = engine(world).contacts();
    give_view(found, world->contacts, contacts, count);
  });
}

shove_status shove_world_contacts_of(const shove_world* world, shove_body_id id,
                                     shove_contact* contacts, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    engine(world).contacts_of(from_c(id), world->found_contacts);
    give_all(world->found_contacts, contacts, capacity, count);
  });
}

shove_status shove_world_hash(const shove_world* world, shove_hash* hash) {
  return guarded([&] { give(hash, engine(world).hash()); });
}

shove_status shove_snapshot_create(shove_snapshot** snapshot) { return create(snapshot); }

shove_status shove_snapshot_destroy(shove_snapshot* snapshot) {
  return guarded([&] { delete snapshot; });
}

shove_status shove_snapshot_memory(const shove_snapshot* snapshot, uint64_t* bytes) {
  return guarded([&] { give(bytes, required(snapshot, "snapshot").snapshot.bytes()); });
}

shove_status shove_snapshot_to_bytes(const shove_snapshot* snapshot, const uint8_t** bytes,
                                     uint32_t* count) {
  return guarded([&] {
    const shove_snapshot& source = required(snapshot, "snapshot");
    source.bytes = source.snapshot.to_bytes();
    give(bytes, reinterpret_cast<const uint8_t*>(source.bytes.data()));
    give(count, count_of(source.bytes));
  });
}

shove_status shove_snapshot_from_bytes(shove_snapshot* snapshot, const uint8_t* bytes,
                                       uint32_t count) {
  return guarded([&] {
    required(snapshot, "snapshot").snapshot =
        shove::Snapshot::from_bytes(std::as_bytes(array_of(bytes, count, "bytes")));
  });
}

shove_status shove_world_save(const shove_world* world, shove_snapshot* snapshot) {
  return guarded([&] { engine(world).save(required(snapshot, "snapshot").snapshot); });
}

shove_status shove_world_restore(shove_world* world, const shove_snapshot* snapshot) {
  return guarded([&] {
    refuse_while_stepping(world, "restore");
    world->world.restore(required(snapshot, "snapshot").snapshot);
  });
}
