#pragma once

#include <array>

#include "support.hpp"
#include "support/horde.hpp"

namespace shove::scene::testing {

using test::Horde;

/// Makes every kind of call, from callbacks too.
struct Game {
  explicit Game(std::uint32_t seed) : random(seed) {
    for (int i = 0; i < 20; ++i) spawn();
  }

  void spawn() {
    const BodyId id = world.add(random_game_body(random));
    world.set_callbacks(id, {.on_begin = [this](const Contact& contact) {
                          if (random.below(4) == 0) world.set_velocity(contact.a, random.within(5));
                          if (random.below(20) == 0 && world.remove(contact.b)) spawn();
                        }});
  }

  void input() {
    while (world.body_count() < 20) spawn();
    const BodyId other = world.bodies()[random.below(world.body_count())];
    const BodyId id = world.bodies()[random.below(world.body_count())];
    Settings settings = world.settings();
    settings.iterations = 1 + static_cast<int>(random.below(8));
    switch (random.below(14)) {
      case 0:
        world.remove(id);
        return spawn();
      case 1:
        return world.set_body(id, random_game_body(random));
      case 2:
        return world.set_position(id, random.within(4));
      case 3:
        return world.set_angle(id, random.between(0, 360));
      case 4:
        return world.set_settings(settings);
      case 5:
        if (id != other) world.set_pair_rule(id, other, random_rule(random));
        return;
      case 6:
        return static_cast<void>(
            world.cast_ray(world.position(id), random.within(5), {.ignore = id}));
      case 7:
        if (world.body(id).attach)
          return world.set_attachment(id, Attachment{world.body(id).attach->to, random.within(1)});
        world.add({.sensor = true, .senses_sensors = true, .attach = Attachment{id, {1, 0}, 45}});
        return;
      case 8:
        world.set_layers(id, random.below(2) == 0 ? 1 : 2);
        return world.set_mass(other, random.between(1, 50));
      case 9:
        return world.shift_origin(world.settings().bounds->min + 5.0F + random.within(0.5F));
      case 10:
        return world.set_velocities(std::array{id, other},
                                    std::array{random.within(5), random.within(5)});
      default:
        return world.set_velocity(id, random.within(5));
    }
  }

  void play(int steps) {
    for (int i = 0; i < steps; ++i) {
      input();
      world.step();
    }
  }

  Random random;
  World world{{.bounds = Aabb{{-5, -5}, {5, 5}}}};
};

}  // namespace shove::scene::testing
