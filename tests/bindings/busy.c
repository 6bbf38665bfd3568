// As busy.cpp.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <shove/shove.h>

enum { most = 512 };

static void must(shove_status status) {
  if (status == SHOVE_OK) return;
  fputs(shove_last_error(), stderr);
  exit(1);
}

static void steer(shove_world* world, shove_body_id hero, const shove_body_id* chasers,
                  uint32_t count) {
  shove_pose poses[most];
  shove_vec2 velocities[most];
  shove_vec2 to;
  must(shove_world_position(world, hero, &to));
  must(shove_world_read_poses(world, chasers, count, 1, poses));
  for (uint32_t i = 0; i < count; ++i) {
    velocities[i].x = (float)(((double)to.x - poses[i].position.x) / 2);
    velocities[i].y = (float)(((double)to.y - poses[i].position.y) / 2);
  }
  must(shove_world_set_velocities(world, chasers, count, velocities));
}

static void renew(shove_world* world, shove_body_id id) {
  shove_body_def body;
  if (shove_world_body(world, id, &body) != SHOVE_OK) return;
  must(shove_world_remove(world, id, NULL));
  must(shove_world_add(world, &body, NULL));
}

static shove_world* through_bytes(shove_world* world) {
  shove_snapshot* snapshot = NULL;
  const uint8_t* bytes = NULL;
  uint32_t count = 0;
  must(shove_snapshot_create(&snapshot));
  must(shove_world_save(world, snapshot));
  must(shove_world_destroy(world));
  must(shove_snapshot_to_bytes(snapshot, &bytes, &count));
  must(shove_snapshot_from_bytes(snapshot, bytes, count));
  must(shove_world_create(NULL, &world));
  must(shove_world_restore(world, snapshot));
  must(shove_snapshot_destroy(snapshot));
  return world;
}

int main(int argc, char** argv) {
  shove_map* map = NULL;
  shove_map_data level;
  shove_world* world = NULL;
  const shove_body_id* all = NULL;
  must(shove_map_create(argc == 2 ? argv[1] : "", NULL, &map));
  must(shove_map_contents(map, &level));
  must(shove_world_create(&level.settings, &world));
  must(shove_map_add_to(map, world, &all, NULL));
  shove_body_id chasers[most];
  uint32_t count = 0;
  for (uint32_t i = 0; i < level.body_count && count < most; ++i) {
    if (level.bodies[i].def.user == 1) chasers[count++] = all[i];
  }
  for (int step = 0; step < 300; ++step) {
    const shove_vec2 walk = {step < 150 ? 6 : -5, step % 100 < 50 ? 1 : -1};
    must(shove_world_set_velocity(world, all[0], walk));
    steer(world, all[0], chasers, count);
    if (step % 7 == 0) renew(world, all[1 + step % 24]);
    if (step == 100) world = through_bytes(world);
    must(shove_world_step(world));
    shove_hash hash = 0;
    uint32_t events = 0;
    uint32_t hits = 0;
    must(shove_world_hash(world, &hash));
    must(shove_world_events(world, NULL, &events));
    must(shove_world_cast_ray_all(world, (shove_vec2){-11, 0.5F}, (shove_vec2){22, 0}, NULL, NULL,
                                  0, &hits));
    printf("%016" PRIx64 " %" PRIu32 " %" PRIu32 "\n", hash, events, hits);
  }
  must(shove_map_destroy(map));
  return shove_world_destroy(world);
}
