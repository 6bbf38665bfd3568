/// @file
/// Part of shove.h: questions about the bodies as they stand. Touching counts as overlap.

/// What a cast makes of a body that it starts inside.
typedef int32_t shove_start_inside;
enum {
  SHOVE_INSIDE_IGNORE,
  SHOVE_INSIDE_HIT,   ///< At fraction 0. The normal is the shortest way out.
  SHOVE_INSIDE_EXIT,  ///< Where the cast leaves it.
};

/// Which bodies a query sees. It never sees one that is switched off.
typedef struct shove_query_filter {
  uint32_t mask;         ///< Those on any of these layers.
  shove_body_id ignore;  ///< Typically the one that asks.
  bool sensors;
  bool bounds;  ///< The world's bounds, for casts and free places.
  shove_start_inside inside;
  uint64_t reserved[4];
} shove_query_filter;

/// All layers and the bounds, but no sensors.
shove_query_filter shove_default_query_filter(void);

/// Where a cast met a body.
typedef struct shove_hit {
  shove_body_id body;
  uint64_t user;
  float fraction;  ///< Of the move, from 0 to 1.
  shove_vec2 point;
  shove_vec2 normal;  ///< Out of the body's surface.
  uint64_t reserved[2];
} shove_hit;

/// A body near a point.
typedef struct shove_nearby {
  shove_body_id body;
  uint64_t user;
  float distance;    ///< To its outline; 0 from inside it.
  shove_vec2 point;  ///< Its nearest point.
  uint64_t reserved[1];
} shove_nearby;

/// Two bodies that overlap now.
typedef struct shove_overlap {
  shove_body_id a;
  shove_body_id b;
  shove_separation separation;
} shove_overlap;

/// The bodies that hold the point.
shove_status shove_world_bodies_at(const shove_world* world, shove_vec2 point,
                                   const shove_query_filter* filter, shove_body_id* ids,
                                   uint32_t capacity, uint32_t* count);
/// The bodies whose shapes reach into the region.
shove_status shove_world_bodies_in(const shove_world* world, shove_aabb region,
                                   const shove_query_filter* filter, shove_body_id* ids,
                                   uint32_t capacity, uint32_t* count);
/// The bodies that the shape would overlap at that pose.
shove_status shove_world_bodies_overlapping(const shove_world* world, const shove_shape* shape,
                                            shove_pose pose, const shove_query_filter* filter,
                                            shove_body_id* ids, uint32_t capacity, uint32_t* count);
/// The nearest body within `max_distance`, if there is one. Ties go to the lower index.
shove_status shove_world_nearest(const shove_world* world, shove_vec2 point, float max_distance,
                                 const shove_query_filter* filter, bool* found,
                                 shove_nearby* nearby);
/// Up to `most` of those, nearest first.
shove_status shove_world_nearest_several(const shove_world* world, shove_vec2 point,
                                         float max_distance, uint32_t most,
                                         const shove_query_filter* filter, shove_nearby* nearby,
                                         uint32_t capacity, uint32_t* count);
/// The first hit from `start` to `start + move`, if there is one.
shove_status shove_world_cast_ray(const shove_world* world, shove_vec2 start, shove_vec2 move,
                                  const shove_query_filter* filter, bool* found, shove_hit* hit);
/// One hit a body, nearest first.
shove_status shove_world_cast_ray_all(const shove_world* world, shove_vec2 start, shove_vec2 move,
                                      const shove_query_filter* filter, shove_hit* hits,
                                      uint32_t capacity, uint32_t* count);
/// The first hit of a shape that slides without turning, if there is one.
shove_status shove_world_cast_shape(const shove_world* world, const shove_shape* shape,
                                    shove_pose start, shove_vec2 move,
                                    const shove_query_filter* filter, bool* found, shove_hit* hit);
/// One hit a body, nearest first.
shove_status shove_world_cast_shape_all(const shove_world* world, const shove_shape* shape,
                                        shove_pose start, shove_vec2 move,
                                        const shove_query_filter* filter, shove_hit* hits,
                                        uint32_t capacity, uint32_t* count);
/// The nearest position within `max_distance` where the shape overlaps nothing, if there is one.
shove_status shove_world_free_place(const shove_world* world, const shove_shape* shape,
                                    shove_pose wanted, float max_distance,
                                    const shove_query_filter* filter, bool* found,
                                    shove_vec2* position);
/// The gap or overlap between two bodies, whatever their filters.
shove_status shove_world_separation(const shove_world* world, shove_body_id a, shove_body_id b,
                                    shove_separation* separation);
/// Every overlap among the pairs that push each other.
shove_status shove_world_overlaps(const shove_world* world, shove_overlap* overlaps,
                                  uint32_t capacity, uint32_t* count);
