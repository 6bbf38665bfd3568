#pragma once

#include <vector>

#include <shove/world.hpp>

#include "bench/workload.hpp"

namespace shove::bench {

class ShoveEngine final : public Engine {
 public:
  ShoveEngine(const Workload& workload, const Settings& settings) : world(settings) {
    for (const BodyDef& body : workload.bodies) ids_.push_back(world.add(body));
    for (const auto& [a, b, length] : workload.links)
      world.set_pair_rule(ids_[a], ids_[b], {.max_distance = length});
  }

  void set_velocity(std::size_t body, Vec2 velocity) override {
    world.set_velocity(ids_[body], velocity);
  }
  [[nodiscard]] Vec2 position(std::size_t body) const override {
    return world.position(ids_[body]);
  }
  [[nodiscard]] float angle(std::size_t body) const override { return world.angle(ids_[body]); }
  void replace(std::size_t body) override {
    const BodyDef def = world.body(ids_[body]);
    world.remove(ids_[body]);
    ids_[body] = world.add(def);
  }
  void step() override { world.step(); }
  [[nodiscard]] bool casts_into_something(Vec2 from, Vec2 move) const override {
    return world.cast_ray(from, move).has_value();
  }

  World world;

 private:
  std::vector<BodyId> ids_;
};

/// The world's hash after that many steps of the workload.
inline std::uint64_t hash_after(const Workload& workload, int steps, const Settings& settings) {
  ShoveEngine engine(workload, settings);
  auto drive = workload.drive;
  for (int step = 0; step < steps; ++step) {
    drive(engine, step);
    engine.step();
  }
  return engine.world.hash();
}

}  // namespace shove::bench
