// usage: shove-frame-c [FRAMES]. As game.cpp.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <shove/shove.h>

enum { hero, enemy, bullet, pillar, pickup, aura };
enum {
  enemies = 5000,
  bullets = 500,
  steered = 1 + enemies,
  moving = steered + bullets,
  most = 512
};

static shove_world* world;
static shove_body_id ids[moving];
static shove_pose poses[moving];
static shove_vec2 velocities[steered];
static uint64_t seed = 12345;
static size_t tally;

static void must(shove_status status) {
  if (status == SHOVE_OK) return;
  fputs(shove_last_error(), stderr);
  exit(1);
}

static double next_random(void) {
  seed = seed * 16807 % 2147483647;
  return (double)seed / 1073741824 - 1;
}

static shove_vec2 vector(double x, double y) { return (shove_vec2){(float)x, (float)y}; }

static shove_vec2 near_hero(double range) {
  const double x = poses[0].position.x + range * next_random();
  return vector(x, poses[0].position.y + range * next_random());
}

static shove_vec2 heading(double length) {
  const double x = next_random();
  const double y = next_random();
  const double scale = length / sqrt(x * x + y * y);
  return vector(x * scale, y * scale);
}

static void spawn(shove_body_id* id, unsigned kind, shove_vec2 position) {
  static const float radii[] = {0.5F, 0.4F, 0.1F, 0.8F, 0.3F, 3};
  static const float masses[] = {80, 20, 1, INFINITY, INFINITY, 1};
  static const uint32_t layers[] = {1, 2, 4, 16, 8, 4};
  static const uint32_t masks[] = {~0U, ~0U, 2, ~0U, 1, 2};
  shove_body_def body = shove_default_body_def();
  body.shape.radius = radii[kind];
  body.position = position;
  body.mass = masses[kind];
  body.user = kind;
  body.sensor = kind == bullet || kind >= pickup;
  body.layers = layers[kind];
  body.mask = masks[kind];
  body.has_attach = kind == aura;
  body.attach.to = ids[0];
  if (kind == hero) body.pushed_by = ~2U;
  if (kind == enemy) body.softness = 0.3F;
  if (kind == bullet) body.velocity = heading(30);
  if (kind == enemy || kind == pillar) body.reports = 0;
  if (id != NULL) must(shove_world_remove(world, *id, NULL));
  must(shove_world_add(world, &body, id));
}

static void ask(void) {
  static shove_contact contacts[most];
  static shove_body_id found[most];
  const shove_event* events = NULL;
  const shove_shape area = {.radius = 3};
  shove_query_filter filter = shove_default_query_filter();
  uint32_t count = 0;
  filter.mask = 2;
  must(shove_world_events(world, &events, &count));
  for (uint32_t i = 0; i < count; ++i) tally += events[i].type == SHOVE_EVENT_BEGIN;
  must(shove_world_contacts_of(world, ids[0], contacts, most, &count));
  for (uint32_t i = 0; i < count && i < most; ++i) tally += contacts[i].user_b == enemy;
  for (int i = 0; i < 4; ++i) {
    must(shove_world_bodies_overlapping(world, &area, (shove_pose){near_hero(8), 0}, &filter, found,
                                        most, &count));
    tally += count;
  }
  for (int i = 0; i < 16; ++i) {
    bool any = false;
    shove_nearby nearest;
    must(shove_world_nearest(world, near_hero(20), 10, &filter, &any, &nearest));
    tally += any;
  }
}

static void play(long frame) {
  static const shove_vec2 walks[] = {{4, 0}, {0, 4}, {-4, 0}, {0, -4}};
  const shove_vec2 at = poses[0].position;
  for (long i = 10 * frame; i < 10 * frame + 10; ++i) {
    const shove_vec2 way = heading(37 + 8 * next_random());
    spawn(&ids[1 + i * 37 % enemies], enemy, vector((double)at.x + way.x, (double)at.y + way.y));
    spawn(&ids[steered + i % bullets], bullet, at);
  }
  velocities[0] = walks[frame / 90 % 4];
  for (int i = 1; i < steered; ++i) {
    const double x = (double)at.x - poses[i].position.x;
    const double y = (double)at.y - poses[i].position.y;
    const double scale = 3 / sqrt(x * x + y * y + 0.01);
    velocities[i] = vector(x * scale, y * scale);
  }
  must(shove_world_set_velocities(world, ids, steered, velocities));
  must(shove_world_step(world));
  must(shove_world_read_poses(world, ids, moving, 1, poses));
  ask();
}

int main(int argc, char** argv) {
  const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 900;
  const long untimed = frames / 6;
  const shove_vec2 origin = {0, 0};
  must(shove_world_create(NULL, &world));
  spawn(&ids[0], hero, origin);
  for (int i = 0; i < enemies; ++i) {
    const int row = i / 71;
    spawn(&ids[1 + i], enemy, vector((i % 71 - 35.5) * 1.2, (row - 35.5) * 1.2));
  }
  for (int i = 0; i < bullets; ++i) spawn(&ids[steered + i], bullet, origin);
  for (int i = 0; i < 1200; ++i) spawn(NULL, i < 200 ? pillar : pickup, near_hero(60));
  spawn(NULL, aura, origin);
  must(shove_world_read_poses(world, ids, moving, 1, poses));

  clock_t start = 0;
  for (long frame = 0; frame < frames; ++frame) {
    if (frame == untimed) start = clock();
    play(frame);
  }
  const double spent = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
  shove_hash hash = 0;
  must(shove_world_hash(world, &hash));
  printf("%.4f - %zu %016" PRIx64 "\n", spent / (double)(frames - untimed), tally, hash);
  return shove_world_destroy(world);
}
