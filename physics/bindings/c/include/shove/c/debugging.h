/// @file
/// Part of shove.h: drawing, counts and traces.

/// What a figure stands for, so that the game can choose its colour.
typedef int32_t shove_draw_kind;
enum {
  SHOVE_DRAW_AWAKE,
  SHOVE_DRAW_ASLEEP,
  SHOVE_DRAW_WALL,
  SHOVE_DRAW_SENSOR,
  SHOVE_DRAW_LINK,
  SHOVE_DRAW_CONTACT,
  SHOVE_DRAW_MTV,
  SHOVE_DRAW_INTERVAL,  ///< A body's extent on x.
};

/// What to draw besides the bodies, and of which part of the world.
typedef struct shove_draw_options {
  bool has_view;
  shove_aabb view;  ///< Bodies outside it are left out, and cost nothing.
  bool contacts;
  bool mtvs;
  bool intervals;
  uint64_t reserved[4];
} shove_draw_options;

/// All within `radius` of a convex polygon, counter-clockwise in the world. One point makes a disk
/// or a dot, and two a capsule or a line.
typedef struct shove_figure {
  shove_draw_kind kind;
  shove_body_id body;  ///< None for a line or a dot.
  float radius;
  const shove_vec2* points;
  uint32_t point_count;
  uint64_t reserved[1];
} shove_figure;

/// The world, for the game's own renderer. Valid until this is called again.
shove_status shove_world_draw(const shove_world* world, const shove_draw_options* options,
                              const shove_figure** figures, uint32_t* count);

/// Counts of the last step, and the milliseconds of its phases.
typedef struct shove_step_stats {
  uint32_t awake_bodies;
  uint32_t tested_pairs;
  uint32_t contacts;
  float deepest_overlap;
  float move_ms;
  float sweep_ms;
  float test_ms;
  float push_ms;
  float events_ms;
  uint64_t reserved[6];
} shove_step_stats;

shove_status shove_world_stats(const shove_world* world, shove_step_stats* stats);

// Traces are for debuggers. <shove/trace.hpp> explains each field and stage, and which stages run
// may change between releases.

typedef int32_t shove_activity;
enum { SHOVE_ACTIVITY_AWAKE, SHOVE_ACTIVITY_ASLEEP, SHOVE_ACTIVITY_WALL };

/// One body's way through a step.
typedef struct shove_trace_body {
  shove_body_id id;
  shove_activity activity;
  float mass;
  shove_pose before;
  shove_pose moved;  ///< After its own motion, before any push.
  shove_pose after;
  shove_aabb box;
  shove_aabb reach;
  uint32_t sweep_end;
  uint32_t island;
  shove_vec2 turn_room;
  uint64_t reserved[2];
} shove_trace_body;

/// A pair that came to the exact test.
typedef struct shove_trace_pair {
  shove_body_id a;
  shove_body_id b;
  shove_separation separation;
  float share_a;
  float share_b;
  uint64_t reserved[2];
} shove_trace_pair;

typedef int32_t shove_stage;
enum {
  SHOVE_STAGE_UNBURY,
  SHOVE_STAGE_RICOCHET,
  SHOVE_STAGE_COUPLED,
  SHOVE_STAGE_PUSH,
  SHOVE_STAGE_JAM,
  SHOVE_STAGE_CROWD,
  SHOVE_STAGE_WALL,
  SHOVE_STAGE_LIMIT,
  SHOVE_STAGE_SOFT,
  SHOVE_STAGE_SLIP,
  SHOVE_STAGE_CARRY,
  SHOVE_STAGE_AXIS,
};

/// One correction: shared by a pair, or the net move of b in a stage.
typedef struct shove_trace_push {
  shove_stage stage;
  int32_t iteration;
  shove_body_id a;
  shove_body_id b;
  shove_vec2 normal;
  shove_vec2 mtv;
  float mass_a;
  float mass_b;
  float share_a;
  float share_b;
  shove_vec2 move_a;
  shove_vec2 move_b;
  float turn_a;
  float turn_b;
  bool shared;
  float load;
  bool carried;
  uint64_t reserved[2];
} shove_trace_push;

/// A contact or a link that pressed or pulled.
typedef struct shove_trace_load {
  shove_body_id a;
  shove_body_id b;
  shove_vec2 point;
  shove_vec2 normal;
  float load;
  float friction;
  bool link;
  uint64_t reserved[2];
} shove_trace_load;

/// What the solver did. Its arrays are valid until the world gives another.
typedef struct shove_trace {
  const shove_trace_body* bodies;
  uint32_t body_count;
  uint64_t x_overlaps;
  const shove_trace_pair* pairs;
  uint32_t pair_count;
  const shove_trace_push* pushes;
  uint32_t push_count;
  const shove_trace_load* loads;
  uint32_t load_count;
  uint64_t reserved[8];
} shove_trace;

/// The same step to the bit, written down.
shove_status shove_world_step_traced(shove_world* world, shove_trace* trace);
/// Traces the sweep and the exact test on the bodies as they stand, without a step.
shove_status shove_world_survey(const shove_world* world, shove_trace* trace);
