/// @file
/// Part of shove.h: errors, vectors, ids and the clock.

typedef int32_t shove_status;
enum {
  SHOVE_OK,
  SHOVE_REFUSED,        ///< A bad argument, a stale id, or a file that cannot be used.
  SHOVE_OUT_OF_MEMORY,  ///< The handle that was being changed may only be destroyed.
  SHOVE_FAILED,         ///< Likewise, for another failure, such as a thread that cannot start.
};

/// Ends with a zero byte. A text that Shove gives is never NULL.
typedef const char* shove_text;

/// Why this thread's last failed call failed. Valid until another fails.
shove_text shove_last_error(void);
/// Of the library that is running, as MAJOR.MINOR.PATCH.
shove_text shove_version(void);

/// In the game's own units, as are all lengths. y points up.
typedef struct shove_vec2 {
  float x;
  float y;
} shove_vec2;

/// Where a shape's own frame stands.
typedef struct shove_pose {
  shove_vec2 position;
  float angle;  ///< Degrees, counter-clockwise, as are all angles.
} shove_pose;

/// An upright box.
typedef struct shove_aabb {
  shove_vec2 min;
  shove_vec2 max;
} shove_aabb;

/// Names one body of one world, and never another, unless a restore goes back to before it was
/// added. 0 is none. It is below 2^53, so a double holds it.
typedef uint64_t shove_body_id;
/// Stands for the world's bounds in contacts, events and hits.
#define SHOVE_BOUNDS_ID 2097152
/// An id modulo this is small and dense, and can index an array. A world holds fewer bodies.
#define SHOVE_INDEX_LIMIT 2097152
/// The mask that holds each of the 32 layers.
#define SHOVE_ALL_LAYERS 0xffffffff

/// A place in an array, or -1 for none.
typedef int32_t shove_index;

/// Turns a vector counter-clockwise, to the same bits on every platform.
shove_status shove_rotated(shove_vec2 vector, float degrees, shove_vec2* turned);

/// Turns frame time into whole steps.
typedef struct shove_clock shove_clock;

/// Give it the world's rate. Time beyond `max_catch_up` steps in one frame is dropped; 5 is usual.
shove_status shove_clock_create(double steps_per_second, int32_t max_catch_up, shove_clock** clock);
/// NULL is taken, by each function that destroys.
shove_status shove_clock_destroy(shove_clock* clock);
/// The steps that are due after a frame of that length.
shove_status shove_clock_advance(shove_clock* clock, double seconds, int32_t* steps);
/// How far it is into the next step, from 0 to 1.
shove_status shove_clock_alpha(const shove_clock* clock, float* alpha);
