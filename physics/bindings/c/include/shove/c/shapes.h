/// @file
/// Part of shove.h: shapes, and exact geometry with no world.

typedef int32_t shove_shape_type;
enum {
  SHOVE_SHAPE_DISK,      ///< `radius`.
  SHOVE_SHAPE_BOX,       ///< `size`.
  SHOVE_SHAPE_CAPSULE,   ///< `length` and `radius`.
  SHOVE_SHAPE_POLYGON,   ///< 3 to 32 `points`: convex, in either winding.
  SHOVE_SHAPE_COMPOUND,  ///< 1 to 64 `parts` of the four types above.
  SHOVE_SHAPE_OUTLINE,  ///< Up to 512 `points` that may be concave. It becomes one of the last two.
};

typedef struct shove_part shove_part;

/// The type says which fields count.
typedef struct shove_shape {
  shove_shape_type type;
  float radius;
  shove_vec2 size;  ///< Full width and height.
  float length;     ///< Between the centres of the caps, along x.
  const shove_vec2* points;
  uint32_t point_count;
  const shove_part* parts;
  uint32_t part_count;
  uint64_t reserved[2];
} shove_shape;

/// One convex shape of a compound, placed in the body's frame.
struct shove_part {
  shove_shape shape;
  shove_pose pose;
};

/// How two shapes stand to each other. Of compounds, the deepest or nearest two parts decide.
typedef struct shove_separation {
  float distance;     ///< The gap, or minus the depth of the overlap.
  shove_vec2 normal;  ///< From a to b.
  shove_vec2 point;   ///< Midway between the two surfaces.
  bool at_corner;     ///< Of their Minkowski difference, and not at an edge.
  shove_index part_a;
  shove_index part_b;
  uint64_t reserved[1];
} shove_separation;

/// The smallest upright box that holds the shape.
shove_status shove_shape_bounding_box(const shove_shape* shape, shove_pose pose, shove_aabb* box);
/// True inside and on the boundary.
shove_status shove_shape_contains(const shove_shape* shape, shove_pose pose, shove_vec2 point,
                                  bool* contains);
/// The gap or overlap between two shapes.
shove_status shove_shape_separation(const shove_shape* a, shove_pose pose_a, const shove_shape* b,
                                    shove_pose pose_b, shove_separation* separation);
/// One part, or the whole of a convex shape, as all within `radius` of up to 32 points.
shove_status shove_shape_outline(const shove_shape* shape, shove_pose pose, shove_index part,
                                 shove_vec2* points, uint32_t capacity, uint32_t* count,
                                 float* radius);
/// A + (-B) of a part of each, likewise, in up to 64 points. It holds the origin if they overlap.
shove_status shove_shape_minkowski_difference(const shove_shape* a, shove_pose pose_a,
                                              shove_index part_a, const shove_shape* b,
                                              shove_pose pose_b, shove_index part_b,
                                              shove_vec2* points, uint32_t capacity,
                                              uint32_t* count, float* radius);
