#include "document/walls.hpp"

#include "debug/vectors.hpp"
#include "document/placing.hpp"

namespace shove::editor {
namespace {

/// Upright and level ones have no angle.
BodyDef bar_between(Vec2 from, Vec2 to, float thickness, float overhang) {
  const Vec2 span = to - from;
  const float size = length(span) + 2 * overhang;
  BodyDef bar{Box{{size, thickness}}, (from + to) * 0.5F};
  if (span.x == 0) {
    bar.shape = Box{{thickness, size}};
  } else {
    bar.angle = snapped(std::remainder(heading(span), 180.0F), 0.001);
  }
  return bar;
}

Vec2 seen_by(const BodyDef& wall, Vec2 point) {
  return rotated(point - wall.position, -wall.angle);
}

const Box* box_of_wall(const BodyDef& body) {
  return body.mass == infinite_mass && !body.sensor && !body.hinge ? std::get_if<Box>(&body.shape)
                                                                   : nullptr;
}

int long_axis(Vec2 size) { return size.x >= size.y ? 0 : 1; }

}  // namespace

BodyDef wall_between(Vec2 from, Vec2 to, float thickness) {
  BodyDef wall = bar_between(from, to, thickness, thickness / 2);
  wall.mass = infinite_mass;
  return wall;
}

Vec2 along_wall(const BodyDef& wall, Vec2 point) {
  const Box* box = box_of_wall(wall);
  if (!box) return point;
  Vec2 across = seen_by(wall, point);
  across[long_axis(box->size)] = 0;
  return point - rotated(across, wall.angle);
}

bool runs_within(const BodyDef& wall, Vec2 from, Vec2 to) {
  const Box* box = box_of_wall(wall);
  if (!box) return false;
  const Vec2 a = seen_by(wall, from);
  const Vec2 b = seen_by(wall, to);
  const Aabb inside{box->size * -0.5001F, box->size * 0.5001F};
  return holds(inside, a) && holds(inside, b) &&
         long_axis({std::abs(b.x - a.x), std::abs(b.y - a.y)}) == long_axis(box->size);
}

std::vector<BodyDef> cut_gap(const BodyDef& wall, Vec2 from, Vec2 to) {
  const Vec2 size = std::get<Box>(wall.shape).size;
  const int along = long_axis(size);
  const Aabb gap = box_between(seen_by(wall, from), seen_by(wall, to));
  std::vector<BodyDef> pieces;
  for (const Vec2 ends :
       {Vec2{-size[along] / 2, gap.min[along]}, Vec2{gap.max[along], size[along] / 2}}) {
    if (ends.y - ends.x < std::max(min_size, 1e-4F * size[along])) continue;
    BodyDef& piece = pieces.emplace_back(wall);
    std::get<Box>(piece.shape).size[along] = ends.y - ends.x;
    Vec2 middle{0, 0};
    middle[along] = (ends.x + ends.y) / 2;
    piece.position += rotated(middle, wall.angle);
  }
  return pieces;
}

BodyDef door_between(Vec2 pivot, Vec2 tip, float thickness) {
  constexpr float swing = 100;
  constexpr float closing_speed = 90;
  BodyDef door = bar_between(pivot, tip, thickness, 0);
  door.hinge = {pivot, Vec2{door.angle - swing, door.angle + swing}, door.angle, closing_speed};
  return door;
}

}  // namespace shove::editor
