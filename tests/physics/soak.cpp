#include "physics/soak.hpp"

#include <algorithm>
#include <limits>

#include "physics/random_bodies.hpp"

namespace shove::test {
namespace {

/// Of its narrowest part.
float width_of(const Shape& shape) {
  float width = std::numeric_limits<float>::max();
  for (const RoundedPolygon& piece : outline(shape, {})) {
    if (piece.points.size() < 3) width = std::min(width, 2 * piece.radius);
    for (std::size_t i = 0; piece.points.size() >= 3 && i < piece.points.size(); ++i) {
      const Vec2 edge = piece.points[(i + 1) % piece.points.size()] - piece.points[i];
      float height = 0;
      for (const Vec2 point : piece.points) {
        height = std::max(height, dot(point - piece.points[i], {-edge.y, edge.x}) / length(edge));
      }
      width = std::min(width, height);
    }
  }
  return width;
}

class Room {
 public:
  explicit Room(std::uint64_t seed)
      : random_(seed),
        unit_(random_.chance(0.3F) ? 32 : 1),
        centre_(random_.point(50 * unit_)),
        furnished_(seed % 2 == 1) {
    build_walls();
    for (std::size_t pillars = random_.below(4); pillars > 0; --pillars) {
      world_.add({random_shape(random_, 1.5F * unit_), centre_ + random_.point(3 * unit_),
                  random_.between(0, 360), infinite_mass});
    }
    const std::size_t count = 5 + random_.below(45);
    for (int tries = 0; tries < 500 && bodies_.size() < count; ++tries) try_to_place();
  }

  void step(SoakResult& result) {
    if (world_.step_count() % 120 == 0) rally_ = random_.heading(1);
    for (const BodyId id : bodies_) {
      if (!random_.chance(0.02F)) continue;
      const float speed = random_.chance(0.05F) ? random_.between(20, 300) : random_.between(1, 8);
      const Vec2 heading = random_.chance(0.5F) ? rally_ : random_.heading(1);
      // An infinite mass that stopped at a door's pivot would become its frame.
      const bool may_stop = !furnished_ || world_.body(id).mass != infinite_mass;
      world_.set_velocity(id, random_.chance(0.4F) && may_stop ? Vec2(0) : heading * speed * unit_);
    }
    world_.step();
    for (const BodyId id : bodies_) result.escapes += is_inside(world_.position(id)) ? 0 : 1;
    for (const Overlap& overlap : world_.overlaps()) {
      if (overlap.separation.depth() < 1e-4F * unit_) continue;
      const BodyDef a = world_.body(overlap.a);
      const BodyDef b = world_.body(overlap.b);
      const bool wall_a = a.mass == infinite_mass;
      const bool wall_b = b.mass == infinite_mass;
      const float width =
          std::min(width_of(wall_a ? b.shape : a.shape), width_of(wall_b ? a.shape : b.shape));
      float& worst = wall_a || wall_b ? result.wall_overlap : result.body_overlap;
      worst = std::max(worst, overlap.separation.depth() / width);
    }
    // World::overlaps leaves out pairs of infinite masses.
    for (const BodyId id : unstoppables_) {
      const BodyDef body = world_.body(id);
      const Aabb box = world_.bounding_box(id);
      for (const BodyId other : world_.bodies()) {
        if (other == id || !overlaps(box, world_.bounding_box(other))) continue;
        const BodyDef def = world_.body(other);
        if (def.mass != infinite_mass) continue;
        const float depth = separation(body.shape, body.pose(), def.shape, def.pose()).depth();
        result.wall_overlap = std::max(result.wall_overlap, depth / width_of(body.shape));
      }
    }
  }

 private:
  /// A convex polygon, with some sides made of several flush tiles.
  void build_walls() {
    const std::size_t sides = 3 + random_.below(5);
    const float radius = random_.between(5, 8) * unit_;
    const float first = random_.between(0, 360);
    const float turn = 360 / static_cast<float>(sides);
    for (std::size_t side = 0; side < sides; ++side) {
      const float angle = first + turn * (static_cast<float>(side) + random_.between(-0.1F, 0.1F));
      const Vec2 outward = rotated({1, 0}, angle);
      const float distance = radius * (sides == 3 ? 0.55F : 0.8F);
      const float thickness = (random_.chance(0.4F) ? 0.05F : 1) * unit_;
      const int tiles = random_.chance(0.5F) ? 1 : 24;
      const float span = 4 * radius / static_cast<float>(tiles);
      for (int tile = 0; tile < tiles; ++tile) {
        const Vec2 place{distance + thickness / 2,
                         (static_cast<float>(tile) + 0.5F) * span - 2 * radius};
        world_.add(wall({thickness, span}, centre_ + rotated(place, angle), angle));
      }
      sides_.emplace_back(outward, distance);
    }
  }

  [[nodiscard]] bool is_inside(Vec2 point) const {
    return std::ranges::all_of(
        sides_, [&](const auto& side) { return dot(point - centre_, side.first) < side.second; });
  }

  void furnish(BodyDef& body) {
    body.velocity = random_.heading(unit_);
    body.turns = random_.chance(0.5F);
    if (random_.chance(0.1F)) body.angular_velocity = random_.between(-300, 300);
    if (random_.chance(0.3F)) body.friction = random_.between(0, 1);
    if (!random_.chance(0.08F)) return;
    body.shape = Box{Vec2(2, 0.2F) * unit_};
    body.hinge = Hinge{
        body.position - rotated({unit_, 0}, body.angle), {}, body.angle, random_.between(0, 90)};
    if (random_.chance(0.5F)) body.hinge->limits = body.angle + Vec2(-80, 80);
    // Next to a wall, it would take that for its frame and swing through.
    if (!world_.bodies_overlapping(Disk{0.25F * unit_}, {body.hinge->pivot}).empty())
      body.hinge.reset();
  }

  void try_to_place() {
    BodyDef body{random_shape(random_, random_.between(0.4F, 2.2F) * unit_),
                 centre_ + random_.point(7 * unit_), random_.between(0, 360)};
    for (std::size_t power = random_.below(7); power > 0; --power) body.mass *= 10;
    if (random_.chance(0.05F)) body.mass = infinite_mass;
    if (random_.chance(0.1F)) body.bounce = random_.between(0.2F, 1);
    if (furnished_) furnish(body);
    if (!is_inside(body.position)) return;
    for (const BodyId id : world_.bodies()) {
      const BodyDef other = world_.body(id);
      if (separation(body.shape, body.pose(), other.shape, other.pose()).distance < 0) return;
    }
    bodies_.push_back(world_.add(body));
    if (body.mass == infinite_mass) unstoppables_.push_back(bodies_.back());
  }

  Random random_;
  float unit_;
  Vec2 centre_;
  bool furnished_;  ///< With turning bodies, doors and friction.
  Vec2 rally_{1, 0};
  World world_;
  std::vector<std::pair<Vec2, float>> sides_;
  std::vector<BodyId> bodies_;
  std::vector<BodyId> unstoppables_;
};

}  // namespace

SoakResult soak_room(std::uint64_t seed, int steps) {
  Room room(seed);
  SoakResult result;
  for (int step = 0; step < steps; ++step) room.step(result);
  return result;
}

}  // namespace shove::test
