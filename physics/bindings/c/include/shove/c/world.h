/// @file
/// Part of shove.h: the world and its snapshots.

typedef int32_t shove_solver;
enum {
  SHOVE_SOLVER_ROBUST,
  SHOVE_SOLVER_PAIRWISE,  ///< The textbook method, to compare with.
};

typedef int32_t shove_broad_phase;
enum {
  SHOVE_BROAD_PHASE_SWEEP,
  SHOVE_BROAD_PHASE_BRUTE_FORCE,  ///< Slower, with the same results.
};

/// How a world steps. Each may be changed between any two steps.
typedef struct shove_settings {
  float steps_per_second;
  bool has_bounds;
  shove_aabb bounds;  ///< Four walls that face inwards.
  shove_solver solver;
  int32_t iterations;  ///< More makes crowds firmer and slower.
  shove_broad_phase broad_phase;
  bool push;          ///< Off: detect only.
  bool bounce;        ///< Off: no contact changes a velocity.
  bool events;        ///< Off: no events and no callbacks.
  bool continuous;    ///< Off: fast bodies can pass through things.
  bool sleep;         ///< Off: bodies at rest are tested in every step.
  float crush_ratio;  ///< A crush needs a pusher this many times heavier.
  int32_t threads;    ///< 1 to 64. Results do not depend on it.
  bool simd;          ///< Nor on this.
  uint64_t reserved[12];
} shove_settings;

shove_settings shove_default_settings(void);

/// Holds the bodies and steps them.
typedef struct shove_world shove_world;

shove_status shove_world_create(const shove_settings* settings, shove_world** world);
/// Refused from inside a callback.
shove_status shove_world_destroy(shove_world* world);
shove_status shove_world_settings(const shove_world* world, shove_settings* settings);
shove_status shove_world_set_settings(shove_world* world, const shove_settings* settings);
/// Makes `origin` the new (0, 0), for a world too large for floats. Contacts stay.
shove_status shove_world_shift_origin(shove_world* world, shove_vec2 origin);

typedef void (*shove_job)(int32_t number, void* job_context);
/// Calls `job` with each number from 0 to count - 1, on any threads, and returns when all have.
typedef void (*shove_job_runner)(int32_t count, shove_job job, void* job_context, void* context);
/// With `threads` above 1, steps use this in place of threads of their own. NULL brings those back.
shove_status shove_world_set_job_runner(shove_world* world, shove_job_runner runner, void* context);

/// The body may overlap others: the next step pushes it out.
shove_status shove_world_add(shove_world* world, const shove_body_def* body, shove_body_id* id);
/// A stale id is no error, and gives false. The sensors that are attached to it go too.
shove_status shove_world_remove(shove_world* world, shove_body_id id, bool* removed);
/// Whether the body still exists.
shove_status shove_world_contains(const shove_world* world, shove_body_id id, bool* contains);
shove_status shove_world_body_count(const shove_world* world, uint32_t* count);
shove_status shove_world_bodies(const shove_world* world, shove_body_id* ids, uint32_t capacity,
                                uint32_t* count);

/// The body as it is now. Its points and parts last until another shape is read at its index.
shove_status shove_world_body(const shove_world* world, shove_body_id id, shove_body_def* body);
/// A new pose is a teleport: nothing on the way is touched.
shove_status shove_world_set_body(shove_world* world, shove_body_id id, const shove_body_def* body);

shove_status shove_world_position(const shove_world* world, shove_body_id id, shove_vec2* position);
shove_status shove_world_angle(const shove_world* world, shove_body_id id, float* degrees);
shove_status shove_world_velocity(const shove_world* world, shove_body_id id, shove_vec2* velocity);
shove_status shove_world_user(const shove_world* world, shove_body_id id, uint64_t* user);
shove_status shove_world_bounding_box(const shove_world* world, shove_body_id id, shove_aabb* box);
shove_status shove_world_last_motion(const shove_world* world, shove_body_id id,
                                     shove_motion* motion);
/// Where to draw it: an `alpha` of 0 is before the last step, and 1 is now.
shove_status shove_world_interpolated_pose(const shove_world* world, shove_body_id id, float alpha,
                                           shove_pose* pose);
/// The same for many bodies at once.
shove_status shove_world_read_poses(const shove_world* world, const shove_body_id* ids,
                                    uint32_t count, float alpha, shove_pose* poses);

/// A teleport.
shove_status shove_world_set_position(shove_world* world, shove_body_id id, shove_vec2 position);
/// A teleport, which sweeps nothing aside.
shove_status shove_world_set_angle(shove_world* world, shove_body_id id, float degrees);
/// Units a second. It holds until it is set again.
shove_status shove_world_set_velocity(shove_world* world, shove_body_id id, shove_vec2 velocity);
/// These two are for languages in which a struct is slow to pass.
shove_status shove_world_set_position_xy(shove_world* world, shove_body_id id, float x, float y);
shove_status shove_world_set_velocity_xy(shove_world* world, shove_body_id id, float x, float y);
/// Sets many velocities at once. If one is refused, none is set.
shove_status shove_world_set_velocities(shove_world* world, const shove_body_id* ids,
                                        uint32_t count, const shove_vec2* velocities);
shove_status shove_world_set_layers(shove_world* world, shove_body_id id, uint32_t layers);
shove_status shove_world_set_mask(shove_world* world, shove_body_id id, uint32_t mask);
shove_status shove_world_set_mass(shove_world* world, shove_body_id id, float mass);
shove_status shove_world_set_enabled(shove_world* world, shove_body_id id, bool enabled);
/// A sensor sweeps to a new place on the same body: that swings a sword. With none, it is let go.
shove_status shove_world_set_attachment(shove_world* world, shove_body_id id,
                                        const shove_attachment* attach);
/// Replaces all three. NULL clears them.
shove_status shove_world_set_callbacks(shove_world* world, shove_body_id id,
                                       const shove_callbacks* callbacks);

/// Replaces the whole rule. The default one clears it.
shove_status shove_world_set_pair_rule(shove_world* world, shove_body_id a, shove_body_id b,
                                       const shove_pair_rule* rule);
shove_status shove_world_pair_rule(const shove_world* world, shove_body_id a, shove_body_id b,
                                   shove_pair_rule* rule);
/// Those that are not the default.
shove_status shove_world_pair_rules(const shove_world* world, shove_ruled_pair* pairs,
                                    uint32_t capacity, uint32_t* count);
/// Whether two bodies would meet; if not, the first reason.
shove_status shove_world_pair_role(const shove_world* world, shove_body_id a, shove_body_id b,
                                   shove_pair_role* role);

/// Advances by one fixed step.
shove_status shove_world_step(shove_world* world);
shove_status shove_world_step_count(const shove_world* world, uint64_t* steps);
/// Of the last step. Valid until the next step or restore.
shove_status shove_world_events(const shove_world* world, const shove_event** events,
                                uint32_t* count);
/// What touches now. Valid until the world changes and this is called again.
shove_status shove_world_contacts(const shove_world* world, const shove_contact** contacts,
                                  uint32_t* count);
/// What touches that body, with it as `a`.
shove_status shove_world_contacts_of(const shove_world* world, shove_body_id id,
                                     shove_contact* contacts, uint32_t capacity, uint32_t* count);

/// The same on every platform, for the same calls.
typedef uint64_t shove_hash;
/// Of the bodies' ids, poses and velocities, and the contacts.
shove_status shove_world_hash(const shove_world* world, shove_hash* hash);

/// A whole world at one moment, ids, contacts and callbacks included.
typedef struct shove_snapshot shove_snapshot;

/// It starts empty.
shove_status shove_snapshot_create(shove_snapshot** snapshot);
shove_status shove_snapshot_destroy(shove_snapshot* snapshot);
/// The bytes that it holds, apart from walls that it shares with other snapshots.
shove_status shove_snapshot_memory(const shove_snapshot* snapshot, uint64_t* bytes);
/// All but the callbacks, as any platform and any later release reads it. Valid until this is
/// called again.
shove_status shove_snapshot_to_bytes(const shove_snapshot* snapshot, const uint8_t** bytes,
                                     uint32_t* count);
/// Fills it from those. Damaged bytes are refused.
shove_status shove_snapshot_from_bytes(shove_snapshot* snapshot, const uint8_t* bytes,
                                       uint32_t count);

/// Fills the snapshot, and reuses its memory.
shove_status shove_world_save(const shove_world* world, shove_snapshot* snapshot);
/// Any world can take any snapshot, and goes on to the same bits and events.
shove_status shove_world_restore(shove_world* world, const shove_snapshot* snapshot);
