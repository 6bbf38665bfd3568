#include "bench/peers.hpp"

#ifdef SHOVE_HAS_BOX2D

#include <box2d/box2d.h>

#include <cmath>
#include <vector>

#include <shove/geometry.hpp>

namespace shove::bench {
namespace {

/// The mover joint's force, in masses.
constexpr float mover_acceleration = 30;

class Box2dEngine final : public Engine {
 public:
  Box2dEngine(const Workload& workload, Drive drive, int threads)
      : defs_(workload.bodies), drive_(drive), ids_(defs_.size()), movers_(defs_.size()) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = {0, 0};
    def.workerCount = threads;
    world_ = b2CreateWorld(&def);
    const b2BodyDef floor = b2DefaultBodyDef();
    floor_ = b2CreateBody(world_, &floor);
    for (std::size_t i = 0; i < defs_.size(); ++i) create(i, defs_[i].position);
    for (const Workload::Link& link : workload.links) add_rope(link);
  }
  ~Box2dEngine() override { b2DestroyWorld(world_); }

  void set_velocity(std::size_t body, Vec2 velocity) override {
    if (B2_IS_NULL(movers_[body])) {
      b2Body_SetLinearVelocity(ids_[body], {velocity.x, velocity.y});
    } else {
      b2MoverJoint_SetLinearVelocity(movers_[body], {velocity.x, velocity.y});
      b2Body_SetAwake(ids_[body], true);
    }
  }
  [[nodiscard]] Vec2 position(std::size_t body) const override {
    const auto position = b2Body_GetPosition(ids_[body]);
    return {position.x, position.y};
  }
  [[nodiscard]] float angle(std::size_t body) const override {
    const b2Rot rotation = b2Body_GetRotation(ids_[body]);
    return std::atan2(rotation.s, rotation.c) / radians_per_degree;
  }
  void replace(std::size_t body) override {
    const Vec2 place = position(body);
    b2DestroyBody(ids_[body]);
    create(body, place);
  }
  void step() override { b2World_Step(world_, 1 / steps_per_second, 4); }

  [[nodiscard]] bool casts_into_something(Vec2 from, Vec2 move) const override {
    return b2World_CastRayClosest(world_, {from.x, from.y}, {move.x, move.y},
                                  b2DefaultQueryFilter())
        .hit;
  }

 private:
  void create(std::size_t index, Vec2 position) {
    const BodyDef& body = defs_[index];
    const Vec2 rotation = rotated({1, 0}, body.angle);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body.mass == infinite_mass ? b2_staticBody
               : body.sensor              ? b2_kinematicBody
                                          : b2_dynamicBody;
    def.position = {position.x, position.y};
    def.rotation = {rotation.x, rotation.y};
    def.linearVelocity = {body.velocity.x, body.velocity.y};
    def.linearDamping = is_furniture(body) ? furniture_damping : 0;
    def.angularDamping = furniture_damping;
    def.motionLocks.angularZ = !body.turns && !body.hinge;
    const b2BodyId id = ids_[index] = b2CreateBody(world_, &def);
    const b2ShapeId shape = add_shape(id, body);
    if (def.type != b2_dynamicBody) return;
    b2Shape_SetDensity(shape, body.mass / b2Body_GetMass(id), true);
    if (body.hinge) add_hinge(id, body);
    if (drive_ == Drive::mover_joint && !is_furniture(body) && body.bounce == 0)
      movers_[index] = add_mover(id, body);
  }

  static b2ShapeId add_shape(b2BodyId id, const BodyDef& body) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = 1;
    def.material.friction = body.friction;
    def.material.restitution = body.bounce;
    def.isSensor = body.sensor;
    def.enableContactEvents = def.enableSensorEvents = true;
    def.filter.categoryBits = body.layers;
    def.filter.maskBits = body.mask;
    def.filter.groupIndex = body.sensor ? -1 : 0;  // Sensors ignore each other.
    if (const auto* disk = std::get_if<Disk>(&body.shape)) {
      const b2Circle circle{{0, 0}, disk->radius};
      return b2CreateCircleShape(id, &def, &circle);
    }
    if (const auto* bar = std::get_if<Capsule>(&body.shape)) {
      const b2Capsule capsule{{-bar->length / 2, 0}, {bar->length / 2, 0}, bar->radius};
      return b2CreateCapsuleShape(id, &def, &capsule);
    }
    std::vector<b2Vec2> points;
    const std::vector<RoundedPolygon> pieces = outline(body.shape, {});
    for (const Vec2 point : pieces[0].points) points.push_back({point.x, point.y});
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    return b2CreatePolygonShape(id, &def, &polygon);
  }

  /// A spring without stiffness leaves only the joint's upper limit.
  void add_rope(const Workload::Link& link) const {
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    def.base.bodyIdA = ids_[link.a];
    def.base.bodyIdB = ids_[link.b];
    def.base.collideConnected = def.enableSpring = def.enableLimit = true;
    def.length = def.maxLength = link.length;
    b2CreateDistanceJoint(world_, &def);
  }

  void add_hinge(b2BodyId id, const BodyDef& body) const {
    const Vec2 pivot = body.hinge->pivot;
    const Vec2 arm = rotated(pivot - body.position, -body.angle);
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = floor_;
    def.base.bodyIdB = id;
    def.base.localFrameA.p = {pivot.x, pivot.y};
    def.base.localFrameB.p = {arm.x, arm.y};
    def.enableLimit = body.hinge->limits.has_value();
    const Vec2 limits = body.hinge->limits.value_or(Vec2(0, 0)) * radians_per_degree;
    def.lowerAngle = limits.x;
    def.upperAngle = limits.y;
    def.enableSpring = body.hinge->closing_speed > 0;
    def.hertz = def.dampingRatio = 1;
    b2CreateRevoluteJoint(world_, &def);
    // Joined to the walls at its pivot, it passes through them as through its frame.
    for (std::size_t i = 0; i < defs_.size() && B2_IS_NON_NULL(ids_[i]); ++i) {
      const BodyDef& wall = defs_[i];
      const Vec2 away = wall.position - pivot;
      if (wall.mass != infinite_mass || std::hypot(away.x, away.y) > 1) continue;
      b2FilterJointDef frame = b2DefaultFilterJointDef();
      frame.base.bodyIdA = ids_[i];
      frame.base.bodyIdB = id;
      b2CreateFilterJoint(world_, &frame);
    }
  }

  [[nodiscard]] b2JointId add_mover(b2BodyId id, const BodyDef& body) const {
    b2MoverJointDef def = b2DefaultMoverJointDef();
    def.base.bodyIdA = floor_;
    def.base.bodyIdB = id;
    def.linearVelocity = {body.velocity.x, body.velocity.y};
    def.maxVelocityForce = {mover_acceleration * body.mass, mover_acceleration * body.mass};
    return b2CreateMoverJoint(world_, &def);
  }

  const std::vector<BodyDef>& defs_;
  Drive drive_;
  b2WorldId world_{};
  b2BodyId floor_{};
  std::vector<b2BodyId> ids_;
  std::vector<b2JointId> movers_;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const Workload& workload, Drive drive, int threads) {
  return std::make_unique<Box2dEngine>(workload, drive, threads);
}

}  // namespace shove::bench

#endif
