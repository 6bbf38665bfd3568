#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <shove/scene/recorder.hpp>

namespace shove::test {

/// A game whose enemies, of three sizes, are steered at a circling hero in every step.
struct Horde {
  explicit Horde(int count) {
    for (int n = 1; n <= count; ++n) {
      const Vec2 at = rotated({0.95F * std::sqrt(static_cast<float>(n + 9)), 0},
                              137.5F * static_cast<float>(n));
      const float radius = n % 23 == 0 ? 0.7F : n % 3 == 0 ? 0.25F : 0.4F;
      enemies.push_back(world.add({Disk{radius}, at, 0, 300 * radius * radius * radius}));
    }
  }

  void give_names(scene::Recorder& recorder) const {
    recorder.name(hero, "hero");
    for (const BodyId id : enemies) recorder.name(id, world.body(id).mass > 100 ? "ogre" : "rat");
  }

  void steer() {
    world.set_velocity(hero, rotated({2, 0}, static_cast<float>(world.step_count())));
    const Vec2 goal = world.position(hero);
    for (const BodyId id : enemies) {
      if (!world.contains(id)) continue;
      const Vec2 way = goal - world.position(id);
      world.set_velocity(id, way * (3 / std::sqrt(way.x * way.x + way.y * way.y + 1e-6F)));
    }
  }

  void play(int steps) {
    for (; steps > 0; --steps) {
      steer();
      world.step();
    }
  }

  /// On the hero, whom it leaves no room.
  BodyId shut_jaws(float length) {
    const Compound jaws{{{Box{{length, 0.2F}}, {{0, 0.2F}}}, {Box{{length, 0.2F}}, {{0, -0.2F}}}}};
    return world.add({jaws, world.position(hero), 0, infinite_mass});
  }

  /// Two seconds.
  void play_with_a_fault() {
    play(100);
    shut_jaws(6);
    play(20);
  }

  World world;
  BodyId hero = world.add({Disk{0.5F}, {0, 0}, 0, 80});
  std::vector<BodyId> enemies;
};

}  // namespace shove::test
