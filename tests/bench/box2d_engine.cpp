#include "bench/peers.hpp"

#ifdef SHOVE_HAS_BOX2D

#include <box2d/box2d.h>

#include <numbers>

namespace shove::bench {
namespace {

/// Version 3.2 renamed the field.
void lock_rotation(auto& def) {
  if constexpr (requires { def.motionLocks; }) {
    def.motionLocks.angularZ = true;
  } else {
    def.fixedRotation = true;
  }
}

class Box2dEngine final : public Engine {
 public:
  explicit Box2dEngine(const Workload& workload) : defs_(workload.bodies) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = {0, 0};
    world_ = b2CreateWorld(&def);
    for (const BodyDef& body : defs_) ids_.push_back(create(body, body.position));
  }
  ~Box2dEngine() override { b2DestroyWorld(world_); }

  void set_velocity(std::size_t body, Vec2 velocity) override {
    b2Body_SetLinearVelocity(ids_[body], {velocity.x, velocity.y});
  }
  [[nodiscard]] Vec2 position(std::size_t body) const override {
    const auto position = b2Body_GetPosition(ids_[body]);
    return {position.x, position.y};
  }
  void replace(std::size_t body) override {
    const Vec2 place = position(body);
    b2DestroyBody(ids_[body]);
    ids_[body] = create(defs_[body], place);
  }
  void step() override { b2World_Step(world_, 1 / steps_per_second, 4); }

  [[nodiscard]] bool casts_into_something(Vec2 from, Vec2 move) const override {
    return b2World_CastRayClosest(world_, {from.x, from.y}, {move.x, move.y},
                                  b2DefaultQueryFilter())
        .hit;
  }

 private:
  [[nodiscard]] b2BodyId create(const BodyDef& body, Vec2 position) const {
    const bool wall = body.mass == infinite_mass;
    const Vec2 rotation = rotated({1, 0}, body.angle);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = wall ? b2_staticBody : b2_dynamicBody;
    def.position = {position.x, position.y};
    def.rotation = {rotation.x, rotation.y};
    def.linearVelocity = {body.velocity.x, body.velocity.y};
    def.linearDamping = is_furniture(body) ? furniture_damping : 0;
    lock_rotation(def);
    const b2BodyId id = b2CreateBody(world_, &def);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = body.bounce;
    if (const auto* disk = std::get_if<Disk>(&body.shape)) {
      if (!wall)
        shape.density = body.mass / (std::numbers::pi_v<float> * disk->radius * disk->radius);
      const b2Circle circle{{0, 0}, disk->radius};
      b2CreateCircleShape(id, &shape, &circle);
    } else {
      const Vec2 size = std::get<Box>(body.shape).size;
      if (!wall) shape.density = body.mass / (size.x * size.y);
      const b2Polygon box = b2MakeBox(size.x / 2, size.y / 2);
      b2CreatePolygonShape(id, &shape, &box);
    }
    return id;
  }

  const std::vector<BodyDef>& defs_;
  b2WorldId world_{};
  std::vector<b2BodyId> ids_;
};

}  // namespace

std::unique_ptr<Engine> make_box2d(const Workload& workload) {
  return std::make_unique<Box2dEngine>(workload);
}

}  // namespace shove::bench

#endif
