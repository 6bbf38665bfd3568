// Box2D has no softness and no search for the nearest body, and its hero is kinematic so that he
// cannot be shoved. Only sensors report.
#include "game.hpp"

#ifdef SHOVE_HAS_BOX2D

#include <box2d/box2d.h>

#include <algorithm>
#include <vector>

namespace shove::bench::frame {
namespace {

class Box2dPhysics final : public Physics {
 public:
  Box2dPhysics() {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = {0, 0};
    world_ = b2CreateWorld(&def);
  }
  ~Box2dPhysics() override { b2DestroyWorld(world_); }

  void spawn(std::size_t body, Kind kind, Vec2 position, Vec2 velocity) override {
    if (B2_IS_NON_NULL(ids_[body])) b2DestroyBody(ids_[body]);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = kind == enemy ? b2_dynamicBody : kind <= bullet ? b2_kinematicBody : b2_staticBody;
    def.position = {position.x, position.y};
    def.linearVelocity = {velocity.x, velocity.y};
    def.motionLocks.angularZ = true;
    ids_[body] = kind == aura ? ids_[0] : b2CreateBody(world_, &def);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.isSensor = kind == bullet || kind >= pickup;
    shape.enableSensorEvents = true;
    shape.filter.categoryBits = species[kind].layers;
    shape.filter.maskBits = species[kind].mask;
    const b2Circle circle{{0, 0}, species[kind].radius};
    b2CreateCircleShape(ids_[body], &shape, &circle);
  }
  void steer(std::span<const Vec2> velocities) override {
    for (std::size_t i = 0; i < velocities.size(); ++i)
      b2Body_SetLinearVelocity(ids_[i], {velocities[i].x, velocities[i].y});
  }
  void read(std::span<Pose> poses) override {
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const auto position = b2Body_GetPosition(ids_[i]);
      poses[i].position = {position.x, position.y};
    }
  }
  std::size_t step() override {
    b2World_Step(world_, step_seconds, 4);
    return b2World_GetSensorEvents(world_).beginCount;
  }
  std::size_t enemies_at_hero() override {
    return b2Body_GetContactData(ids_[0], contacts_.data(), static_cast<int>(contacts_.size()));
  }
  std::size_t enemies_within(Vec2 centre, float radius) override {
    const b2Vec2 origin{0, 0};
    const b2ShapeProxy proxy = b2MakeProxy(&origin, 1, radius);
    b2QueryFilter filter = b2DefaultQueryFilter();
    filter.maskBits = enemy_layer;
    std::size_t count = 0;
    const auto add = [](b2ShapeId, void* sum) { return ++*static_cast<std::size_t*>(sum) > 0; };
    b2World_OverlapShape(world_, {centre.x, centre.y}, &proxy, filter, add, &count);
    return count;
  }
  bool has_nearest(Vec2 point, float max_distance) override {
    return std::ranges::any_of(std::array{0.1F, 0.3F, 1.0F}, [&](float part) {
      return enemies_within(point, part * max_distance) > 0;
    });
  }

 private:
  b2WorldId world_{};
  std::vector<b2BodyId> ids_ = std::vector<b2BodyId>(body_count);
  std::array<b2ContactData, 64> contacts_{};
};

}  // namespace

std::unique_ptr<Physics> make_box2d() { return std::make_unique<Box2dPhysics>(); }

}  // namespace shove::bench::frame

#else

std::unique_ptr<shove::bench::frame::Physics> shove::bench::frame::make_box2d() { return nullptr; }

#endif
