#include <chipmunk/chipmunk.h>

#include <cmath>
#include <vector>

#include <shove/geometry.hpp>

#include "bench/peers.hpp"

namespace shove::bench {
namespace {

void damp_furniture(cpBody* body, cpVect gravity, cpFloat /*damping*/, cpFloat dt) {
  cpBodyUpdateVelocity(body, gravity, 1 / (1 + dt * furniture_damping), dt);
}

class ChipmunkEngine final : public Engine {
 public:
  explicit ChipmunkEngine(const Workload& workload) : defs_(workload.bodies), space_(cpSpaceNew()) {
    // Without gravity to judge by, it needs both numbers to sleep. These are Box2D's.
    cpSpaceSetSleepTimeThreshold(space_, 0.5);
    cpSpaceSetIdleSpeedThreshold(space_, 0.05);
    // Its default of 0.1 is meant for pixels.
    cpSpaceSetCollisionSlop(space_, 0.005);
    for (const BodyDef& body : defs_) shapes_.push_back(create(body, body.position));
    for (const auto& [a, b, length] : workload.links) {
      joints_.push_back(cpSpaceAddConstraint(
          space_, cpSlideJointNew(cpShapeGetBody(shapes_[a]), cpShapeGetBody(shapes_[b]), cpvzero,
                                  cpvzero, 0, length)));
    }
  }
  ~ChipmunkEngine() override {
    cpSpaceFree(space_);
    for (cpConstraint* joint : joints_) cpConstraintFree(joint);
    for (cpShape* shape : shapes_) destroy(shape);
  }

  void set_velocity(std::size_t body, Vec2 velocity) override {
    cpBodySetVelocity(cpShapeGetBody(shapes_[body]), {velocity.x, velocity.y});
  }
  [[nodiscard]] Vec2 position(std::size_t body) const override {
    const cpVect position = cpBodyGetPosition(cpShapeGetBody(shapes_[body]));
    return {position.x, position.y};
  }
  [[nodiscard]] float angle(std::size_t body) const override {
    return static_cast<float>(cpBodyGetAngle(cpShapeGetBody(shapes_[body]))) / radians_per_degree;
  }
  void replace(std::size_t body) override {
    const Vec2 place = position(body);
    cpSpaceRemoveShape(space_, shapes_[body]);
    cpSpaceRemoveBody(space_, cpShapeGetBody(shapes_[body]));
    destroy(shapes_[body]);
    shapes_[body] = create(defs_[body], place);
  }
  void step() override { cpSpaceStep(space_, 1 / steps_per_second); }

  [[nodiscard]] bool casts_into_something(Vec2 from, Vec2 move) const override {
    return cpSpaceSegmentQueryFirst(space_, {from.x, from.y}, {from.x + move.x, from.y + move.y}, 0,
                                    CP_SHAPE_FILTER_ALL, nullptr) != nullptr;
  }

 private:
  static void destroy(cpShape* shape) {
    cpBody* body = cpShapeGetBody(shape);
    cpShapeFree(shape);
    cpBodyFree(body);
  }

  cpShape* create(const BodyDef& def, Vec2 position) {
    const bool wall = def.mass == infinite_mass;
    cpBody* body = wall ? cpBodyNewStatic() : cpBodyNew(def.mass, INFINITY);
    cpBodySetPosition(body, {position.x, position.y});
    cpBodySetAngle(body, def.angle * radians_per_degree);
    cpBodySetVelocity(body, {def.velocity.x, def.velocity.y});
    if (is_furniture(def)) cpBodySetVelocityUpdateFunc(body, damp_furniture);
    cpSpaceAddBody(space_, body);
    const RoundedPolygon piece = outline(def.shape, {})[0];
    std::vector<cpVect> points;
    points.reserve(piece.points.size());
    for (const Vec2 point : piece.points) points.push_back({point.x, point.y});
    const auto count = static_cast<int>(points.size());
    cpShape* shape = count == 1   ? cpCircleShapeNew(body, piece.radius, {0, 0})
                     : count == 2 ? cpSegmentShapeNew(body, points[0], points[1], piece.radius)
                                  : cpPolyShapeNewRaw(body, count, points.data(), 0);
    if (def.turns || def.hinge)
      cpBodySetMoment(body, cpMomentForBox2(def.mass, cpShapeUpdate(shape, cpTransformIdentity)));
    if (def.hinge) add_hinge(body, *def.hinge);
    cpShapeSetSensor(shape, def.sensor ? cpTrue : cpFalse);
    cpShapeSetFriction(shape, std::sqrt(def.friction));
    // Doors pass through walls, for want of a frame, and sensors through each other.
    const cpGroup group = wall || def.hinge ? 1 : def.sensor ? 2 : CP_NO_GROUP;
    cpShapeSetFilter(shape, cpShapeFilterNew(group, def.layers, def.mask));
    // It multiplies the two elasticities, where the others take the larger.
    cpShapeSetElasticity(shape, wall ? 1 : def.bounce);
    return cpSpaceAddShape(space_, shape);
  }

  void add_hinge(cpBody* body, const Hinge& hinge) {
    cpBody* floor = cpSpaceGetStaticBody(space_);
    joints_.push_back(
        cpSpaceAddConstraint(space_, cpPivotJointNew(floor, body, {hinge.pivot.x, hinge.pivot.y})));
    if (!hinge.limits) return;
    const Vec2 limits = *hinge.limits * radians_per_degree;
    joints_.push_back(
        cpSpaceAddConstraint(space_, cpRotaryLimitJointNew(floor, body, limits.x, limits.y)));
  }

  const std::vector<BodyDef>& defs_;
  cpSpace* space_;
  std::vector<cpShape*> shapes_;
  std::vector<cpConstraint*> joints_;
};

}  // namespace

std::unique_ptr<Engine> make_chipmunk(const Workload& workload) {
  return std::make_unique<ChipmunkEngine>(workload);
}

}  // namespace shove::bench
