#include "values.hpp"

using namespace shove::c;

namespace {

shove::RoundedPolygon piece_of(const shove_shape* shape, shove_pose pose, shove_index part) {
  const std::vector<shove::RoundedPolygon> pieces = shove::outline(from_c(shape), from_c(pose));
  if (part < 0 || std::cmp_greater_equal(part, pieces.size()))
    throw shove::Error("there is no such part: the shape has " + std::to_string(pieces.size()));
  return pieces[part];
}

}  // namespace

shove_status shove_shape_bounding_box(const shove_shape* shape, shove_pose pose, shove_aabb* box) {
  return guarded([&] { give(box, to_c(shove::bounding_box(from_c(shape), from_c(pose)))); });
}

shove_status shove_shape_contains(const shove_shape* shape, shove_pose pose, shove_vec2 point,
                                  bool* contains) {
  return guarded(
      [&] { give(contains, shove::contains(from_c(shape), from_c(pose), from_c(point))); });
}

shove_status shove_shape_separation(const shove_shape* a, shove_pose pose_a, const shove_shape* b,
                                    shove_pose pose_b, shove_separation* separation) {
  return guarded([&] {
    give(separation, to_c(shove::separation(from_c(a), from_c(pose_a), from_c(b), from_c(pose_b))));
  });
}

shove_status shove_shape_outline(const shove_shape* shape, shove_pose pose, shove_index part,
                                 shove_vec2* points, uint32_t capacity, uint32_t* count,
                                 float* radius) {
  return guarded([&] {
    const shove::RoundedPolygon piece = piece_of(shape, pose, part);
    give_all(piece.points, points, capacity, count);
    give(radius, piece.radius);
  });
}

shove_status shove_shape_minkowski_difference(const shove_shape* a, shove_pose pose_a,
                                              shove_index part_a, const shove_shape* b,
                                              shove_pose pose_b, shove_index part_b,
                                              shove_vec2* points, uint32_t capacity,
                                              uint32_t* count, float* radius) {
  return guarded([&] {
    const shove::RoundedPolygon difference =
        shove::minkowski_difference(piece_of(a, pose_a, part_a), piece_of(b, pose_b, part_b));
    give_all(difference.points, points, capacity, count);
    give(radius, difference.radius);
  });
}
