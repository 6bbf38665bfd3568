#include "document/placing.hpp"

#include <shove/error.hpp>
#include <shove/geometry.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

/// The normal turns as a round shape moves, so placing takes a few passes.
constexpr int placing_passes = 8;

Separation between(const BodyDef& a, const BodyDef& b, Vec2 shift = {0, 0}) {
  return separation(a.shape, a.pose(), b.shape, {b.position + shift, b.angle});
}

/// The nearest short decimal if only rounding parts them, so that 1.09 + 1 reads 2.09 in the file.
float without_noise(float value) {
  if (value == 0) return value;
  const float round = tidied(value, std::abs(value) * 1e-4F);
  return std::abs(round - value) <= std::abs(value) * 3e-7F ? round : value;
}

struct Touch {
  const BodyDef* other;
  const BodyDef* moving;
  Separation found;
};

}  // namespace

bool is_valid(const BodyDef& def) {
  try {
    validate(def);
    return true;
  } catch (const Error&) {
    return false;
  }
}

float snapped(float value, double spacing) {
  return static_cast<float>(std::round(value / spacing) * spacing) + 0.0F;
}

Vec2 snapped(Vec2 point, double spacing) {
  return {snapped(point.x, spacing), snapped(point.y, spacing)};
}

void carry_hinge(const BodyDef& before, BodyDef& after) {
  if (!after.hinge || after.hinge != before.hinge || after.pose() == before.pose()) return;
  if (after.shape != before.shape) return;  // Resizing a door leaves it on its post.
  const float turn = after.angle - before.angle;
  Hinge& hinge = *after.hinge;
  hinge.pivot = after.position + rotated(hinge.pivot - before.position, turn);
  hinge.closed_angle += turn;
  if (hinge.limits) *hinge.limits += turn;
}

void attach_in_place(BodyDef& sensor, Pose owner) {
  sensor.attach = Attachment{{},
                             rotated(sensor.position - owner.position, -owner.angle) + 0.0F,
                             std::remainder(sensor.angle - owner.angle, 360.0F) + 0.0F};
}

void turn_about(BodyDef& body, Vec2 centre, float degrees) {
  if (degrees == 0) return;
  body.position = centre + rotated(body.position - centre, degrees);
  body.angle = std::remainder(body.angle + degrees, 360.0F) + 0.0F;
  body.velocity = rotated(body.velocity, degrees) + 0.0F;
}

BodyDef moved(const BodyDef& body, const RigidMove& move) {
  BodyDef after = body;
  turn_about(after, move.centre, move.degrees);
  for (const int axis : {0, 1}) {
    if (move.shift[axis] != 0)
      after.position[axis] = without_noise(after.position[axis] + move.shift[axis]);
  }
  carry_hinge(body, after);
  return after;
}

Vec2 move_to_touch(std::span<const BodyDef> moving, std::span<const BodyDef* const> others,
                   float reach) {
  std::vector<Touch> near;
  std::vector<Aabb> boxes;
  boxes.reserve(others.size());
  for (const BodyDef* other : others) boxes.push_back(bounding_box(other->shape, other->pose()));
  for (const BodyDef& body : moving) {
    const Aabb box = grown(bounding_box(body.shape, body.pose()), reach);
    for (std::size_t index = 0; index < others.size(); ++index) {
      if (!overlaps(box, boxes[index])) continue;
      const Separation found = between(*others[index], body);
      if (std::abs(found.distance) <= reach) near.push_back({others[index], &body, found});
    }
  }
  if (near.empty()) return {0, 0};
  // The deepest first, so that touching it leaves no overlap with a parallel neighbour.
  std::sort(near.begin(), near.end(),
            [](const Touch& a, const Touch& b) { return a.found.distance < b.found.distance; });
  const auto across = std::find_if(near.begin(), near.end(), [&](const Touch& touch) {
    return std::abs(cross(near[0].found.normal, touch.found.normal)) > 0.5F;
  });
  Vec2 move{0, 0};
  for (int pass = 0; pass < placing_passes; ++pass) {
    const Separation a = between(*near[0].other, *near[0].moving, move);
    move -= a.normal * a.distance;
    if (across == near.end()) continue;
    // Slides along the first surface until the second is met.
    const Separation b = between(*across->other, *across->moving, move);
    const float slope = cross(a.normal, b.normal);
    if (std::abs(slope) > 0.25F) move -= Vec2{-a.normal.y, a.normal.x} * (b.distance / slope);
  }
  return move;
}

Vec2 position_at_depth(const BodyDef& a, BodyDef b, float depth) {
  const Aabb box = merged(bounding_box(a.shape, a.pose()), bounding_box(b.shape, b.pose()));
  const float noise = 1e-6F * (length(box.min) + length(box.max) + std::abs(depth));
  for (int pass = 0; pass < placing_passes; ++pass) {
    const Separation found = between(a, b);
    b.position -= found.normal * (found.distance + depth);
    if (std::abs(between(a, b).distance + depth) <= noise) return b.position;
  }
  throw Error("Overlap: from this side the two cannot overlap by " + brief(depth));
}

BodyDef body_of_outline(std::vector<Vec2> points, float grain) {
  (void)split_outline(points);
  Vec2 moment{0, 0};
  float area = 0;
  for (std::size_t index = 2; index < points.size(); ++index) {
    const Vec2 a = points[index - 1] - points[0];
    const Vec2 b = points[index] - points[0];
    area += cross(a, b);
    moment += (a + b) * cross(a, b);
  }
  const Vec2 centre = tidied(points[0] + moment / (3 * area), grain);
  for (Vec2& point : points) point = tidied(point - centre, grain / 10);
  return {split_outline(points), centre};
}

float tidied(float value, float grain) {
  return snapped(value, std::pow(10.0, std::floor(std::log10(grain))));
}

Vec2 tidied(Vec2 value, float grain) { return {tidied(value.x, grain), tidied(value.y, grain)}; }

}  // namespace shove::editor
