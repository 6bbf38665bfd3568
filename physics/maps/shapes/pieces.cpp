#include "shapes/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace shove::scene::maps {
namespace {

using shove::detail::cross;
using shove::detail::dot;
using shove::detail::length;
using shove::detail::rotation_of;

/// In tiles: one pixel across, where a tile has sixteen.
constexpr float polyline_radius = 1.0F / 32;
/// Lengths and angles that differ by less are the same but for rounding.
constexpr double sameness = 1e-9;
/// Sizes are held here, so that the engine names one that is out of range.
constexpr double too_large = 1e30;

/// Saved scenes show no negative zero.
float narrowed(double value) {
  return static_cast<float>(std::clamp(value, -too_large, too_large)) + 0.0F;
}

/// Above -90 and at most 90 degrees. libm's arc tangent differs between platforms.
float angle_of_line(DVec2 direction) {
  if (direction.x < 0 || (direction.x == 0 && direction.y < 0)) direction = -direction;
  direction /= length(direction);
  double degrees = 0;
  // Each round adds the sine of the error, which cubes it.
  for (int round = 0; round < 6; ++round) {
    degrees += cross(rotation_of(degrees), direction) * (180 / std::numbers::pi);
  }
  return narrowed(degrees);
}

bool is_square_angle(DVec2 a, DVec2 b) {
  return std::abs(dot(a, b)) <= sameness * length(a) * length(b);
}

bool spans_circle(DVec2 a, DVec2 b) {
  return is_square_angle(a, b) && std::abs(length(a) - length(b)) <= sameness * length(a);
}

void add_disk(DVec2 centre, double radius, Pieces& pieces) {
  if (narrowed(radius) >= min_size) pieces.push_back({Disk{narrowed(radius)}, centre});
}

void add_segment(DVec2 from, DVec2 to, double radius, Pieces& pieces) {
  const Capsule capsule{narrowed(length(to - from)), narrowed(radius)};
  if (capsule.length < min_size || capsule.radius < min_size) return;
  pieces.push_back({capsule, (from + to) / 2.0, angle_of_line(to - from)});
}

void add_ellipse(DVec2 size, const Affine& to_world, Pieces& pieces) {
  const Affine unit = to_world * Affine::shift(size / 2.0) * Affine::scale(size / 2.0);
  if (spans_circle(unit.x, unit.y)) return add_disk(unit.origin, length(unit.x), pieces);
  constexpr double step = 360.0 / max_polygon_points;
  // The corners stand out by 0.3%, which gives the polygon the ellipse's area.
  const double reach = std::sqrt(step * (std::numbers::pi / 180) / rotation_of(step).y);
  Outline corners;
  for (std::size_t i = 0; i < max_polygon_points; ++i) {
    corners.push_back(reach * rotation_of(step * static_cast<double>(i)));
  }
  add_convex(corners, unit, pieces);
}

void add_capsule(DVec2 size, const Affine& to_world, Pieces& pieces) {
  const DVec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
  const double radius = std::min(half.x, half.y);
  const DVec2 to_cap = half - radius;
  if (length(to_world.along(to_cap)) < min_size) return add_ellipse(size, to_world, pieces);
  const Affine centred = to_world * Affine::shift(size / 2.0);
  if (spans_circle(centred.x, centred.y)) {
    return add_segment(centred(-to_cap), centred(to_cap), radius * length(centred.x), pieces);
  }
  constexpr std::size_t cap_points = max_polygon_points / 2;
  const double start = half.x > half.y ? -90 : 0;
  Outline corners;
  for (const double side : {1.0, -1.0}) {
    for (std::size_t i = 0; i < cap_points; ++i) {
      const double degrees = start + 180 * static_cast<double>(i) / (cap_points - 1);
      corners.push_back(side * (to_cap + radius * rotation_of(degrees)));
    }
  }
  add_convex(corners, centred, pieces);
}

/// Rounding can leave a corner that bends inward, or lies on its neighbour.
void drop_weak_corners(std::vector<Vec2>& points, double winding) {
  for (std::size_t i = 0, sound = 0; points.size() >= 3 && sound < points.size();) {
    i %= points.size();
    const DVec2 in = DVec2(points[i]) - DVec2(points[(i + points.size() - 1) % points.size()]);
    const DVec2 out = DVec2(points[(i + 1) % points.size()]) - DVec2(points[i]);
    // A corner that the next one repeats is judged after that one has gone.
    if (length(in) >= 2 * min_size &&
        (length(out) < 2 * min_size || cross(in, out) * winding > 0)) {
      ++i;
      ++sound;
    } else {
      points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
      sound = 0;
    }
  }
}

}  // namespace

void add_rectangle(DVec2 size, const Affine& to_world, Pieces& pieces) {
  DVec2 across = to_world.x * size.x;
  DVec2 down = to_world.y * size.y;
  if (!is_square_angle(across, down)) {
    return add_convex({{0, 0}, {size.x, 0}, size, {0, size.y}}, to_world, pieces);
  }
  if (across.x == 0) std::swap(across, down);
  const Box box{{narrowed(length(across)), narrowed(length(down))}};
  if (box.size.x < min_size || box.size.y < min_size) return;
  pieces.push_back({box, to_world(size / 2.0), angle_of_line(across)});
}

void add_convex(const Outline& corners, const Affine& to_world, Pieces& pieces) {
  // The body's position is the centre of area, about which it would turn.
  double twice_area = 0;
  DVec2 moment{0, 0};
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const DVec2 a = corners[i - 1] - corners[0];
    const DVec2 b = corners[i] - corners[0];
    twice_area += cross(a, b);
    moment += (a + b) * cross(a, b);
  }
  if (twice_area == 0) return;
  const DVec2 centre = corners[0] + moment / (3 * twice_area);
  Polygon polygon;
  bool in_range = true;
  for (const DVec2 corner : corners) {
    const DVec2 point = to_world.along(corner - centre);
    polygon.points.emplace_back(narrowed(point.x), narrowed(point.y));
    in_range = in_range && shove::detail::largest(point) <= max_magnitude;
  }
  drop_weak_corners(polygon.points, twice_area * cross(to_world.x, to_world.y));
  if (polygon.points.size() < 3) return;
  try {
    if (in_range) shove::validate(Shape(polygon));
  } catch (const Error&) {
    return;
  }
  pieces.push_back({std::move(polygon), to_world(centre)});
}

Pieces PieceCutter::cut(const Object& object, const Affine& to_world) {
  constexpr std::size_t piece_cost = 200;
  constexpr std::size_t round_cost = 3000;
  Pieces pieces;
  effort_.spend(piece_cost, *object.source);
  if (object.form == Object::Form::rectangle) {
    add_rectangle(object.size, to_world, pieces);
  } else if (object.form == Object::Form::ellipse || object.form == Object::Form::capsule) {
    (object.form == Object::Form::ellipse ? add_ellipse : add_capsule)(object.size, to_world,
                                                                       pieces);
    if (pieces.empty() || std::holds_alternative<Polygon>(pieces[0].shape)) {
      effort_.spend(round_cost, *object.source);
    }
  } else if (object.form == Object::Form::polyline) {
    const Outline& points = *object.points;
    effort_.spend(piece_cost * points.size(), *object.source);
    for (std::size_t i = 1; i < points.size(); ++i) {
      add_segment(to_world(points[i - 1]), to_world(points[i]), polyline_radius * tile_height_,
                  pieces);
    }
  } else if (object.form == Object::Form::polygon) {
    const auto [known, is_new] = covers_.try_emplace(object.points.get());
    if (is_new) known->second = convex_cover(*object.points, effort_, *object.source);
    for (const Outline& corners : known->second) {
      effort_.spend(2 * piece_cost + 2 * corners.size() * corners.size(), *object.source);
      add_convex(corners, to_world, pieces);
    }
  }
  return pieces;
}

}  // namespace shove::scene::maps
