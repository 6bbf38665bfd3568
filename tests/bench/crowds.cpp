#include "bench/crowds.hpp"

#include <span>

#include "support/random.hpp"

namespace shove::bench {
namespace {

using test::Random;

std::size_t side_for(std::size_t count) {
  return static_cast<std::size_t>(std::ceil(std::sqrt(count)));
}

/// A square of enemies about a hero, all running at the spot where he starts.
Workload make_ring(std::size_t count, float spacing, bool mixed) {
  Random random(1);
  Workload workload{.bodies = {{Disk{0.4F}, {0, 0}, 0, 80}}, .settles = true};
  const std::size_t side = side_for(count);
  const std::size_t middle = side / 2;
  for (std::size_t i = 0; workload.bodies.size() < count; ++i) {
    const std::size_t row = i / side;
    const Vec2 cell = Vec2(i % side, row) - Vec2(middle, middle);
    if (cell == Vec2(0, 0)) continue;
    const Vec2 position = cell * spacing + random.point(0.04F);
    BodyDef& enemy =
        workload.bodies.emplace_back(BodyDef{Disk{0.4F}, position, 0, 20, walk_along(-position)});
    if (mixed && i % 23 == 0) {
      enemy.shape = Disk{0.8F};
      enemy.mass = 400;
    } else if (mixed && i % 3 == 0) {
      enemy.shape = Disk{0.25F};
      enemy.mass = 4;
    }
  }
  workload.drive = [count](Engine& engine, int /*step*/) {
    for (std::size_t i = 1; i < count; ++i) engine.set_velocity(i, walk_along(-engine.position(i)));
  };
  return workload;
}

}  // namespace

Workload make_siege(std::size_t count) {
  Workload workload = make_ring(count, 1.05F, false);
  workload.steps = 900;
  return workload;
}

Workload make_swarm(std::size_t count) {
  Workload workload = make_ring(count, 1.7F, true);
  workload.steps = 1200;
  return workload;
}

Workload make_soft_swarm(std::size_t count) {
  Workload workload = make_swarm(count);
  for (BodyDef& enemy : std::span(workload.bodies).subspan(1)) enemy.softness = 0.3F;
  return workload;
}

Workload make_survivors(std::size_t count) {
  Workload workload = make_soft_swarm(count);
  for (BodyDef& enemy : std::span(workload.bodies).subspan(1)) enemy.layers = 2;
  workload.bodies.front().pushed_by = 1;
  workload.settles = false;
  workload.drive = [count](Engine& engine, int step) {
    engine.set_velocity(0, rotated({2, 0}, static_cast<float>(step)));
    const Vec2 hero = engine.position(0);
    for (std::size_t i = 1; i < count; ++i)
      engine.set_velocity(i, walk_along(hero - engine.position(i)));
  };
  return workload;
}

Workload make_bullets(std::size_t count) {
  Random random(2);
  Workload workload = make_siege(count);
  const float extent = 0.5F * static_cast<float>(side_for(count));
  std::vector<Vec2> velocities;
  while (velocities.size() < count / 2) {
    velocities.push_back(random.heading(30));
    workload.bodies.push_back({.shape = Disk{0.1F},
                               .position = random.point(0.7F * extent),
                               .velocity = velocities.back(),
                               .sensor = true});
  }
  workload.drive = [=, siege = workload.drive](Engine& engine, int step) mutable {
    siege(engine, step);
    for (std::size_t i = 0; i < velocities.size(); ++i) {
      const Vec2 place = engine.position(count + i);
      const bool leaving = place.x * velocities[i].x + place.y * velocities[i].y > 0;
      if (leaving && place.x * place.x + place.y * place.y > extent * extent)
        engine.set_velocity(count + i, velocities[i] = -velocities[i]);
    }
  };
  return workload;
}

Workload make_doorway(std::size_t count) {
  Random random(1);
  Workload workload{.steps = 900, .finish_line = 0.125F};
  const std::size_t side = side_for(count);
  const auto length = static_cast<float>(2 * side);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t column = i / side;
    const Vec2 position{-1 - static_cast<float>(column),
                        static_cast<float>(i % side) - length / 4 + 0.5F};
    workload.bodies.push_back({Disk{random.between(0.35F, 0.42F)},
                               position + random.point(0.05F),
                               0,
                               20,
                               {walking_speed, 0}});
  }
  for (const float sign : {-1.0F, 1.0F}) {
    workload.bodies.push_back(
        {Box{{0.25F, length}}, {0, sign * (1.2F + length / 2)}, 0, infinite_mass});
  }
  workload.drive = [count](Engine& engine, int /*step*/) {
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 place = engine.position(i);
      engine.set_velocity(i, walk_along(place.x < 0 ? Vec2(0.5F, 0) - place : Vec2(1, 0)));
    }
  };
  return workload;
}

Workload make_ram(std::size_t count) {
  constexpr float spacing = 1.3F;
  Random random(1);
  const std::size_t rows = side_for(count * 2 / 5);
  const std::size_t columns = (count + rows - 1) / rows;
  const float width = spacing * static_cast<float>(rows);
  const float length = spacing * static_cast<float>(columns);
  Workload workload{.steps = 900, .settles = true};
  workload.bodies = {
      {Box{{1, width - 0.02F}}, {-length - 1, width / 2}, 0, 1000, {walking_speed, 0}},
      {Box{{length + 4, 1}}, {-length / 2 - 1, -0.5F}, 0, infinite_mass},
      {Box{{length + 4, 1}}, {-length / 2 - 1, width + 0.5F}, 0, infinite_mass},
      {Box{{1, width}}, {0.5F, width / 2}, 0, infinite_mass}};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t column = i / rows;
    const Vec2 cell = Vec2(column, i % rows) + 0.5F;
    BodyDef body{Disk{0.45F}, Vec2(-cell.x, cell.y) * spacing + random.point(0.07F)};
    if (random.chance(0.5F)) {
      body.shape = Box{{0.8F, 0.8F}};
      body.angle = random.between(0, 90);
    }
    workload.bodies.push_back(body);
  }
  workload.drive = [](Engine& engine, int /*step*/) { engine.set_velocity(0, {walking_speed, 0}); };
  return workload;
}

Workload make_charge(std::size_t count, float speed) {
  constexpr float spacing = 0.86F;
  Random random(1);
  const std::size_t side = side_for(count);
  const float half = spacing * static_cast<float>(side) / 2;
  Workload workload{.bodies = {{Disk{1.2F}, {-half - 2, 0.13F}, 0, 5000, {speed, 0}}},
                    .measured_every = 1};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / side;
    const Vec2 place = (Vec2(i % side, row) + 0.5F) * spacing - half + random.point(0.02F);
    workload.bodies.push_back({Disk{0.4F}, place, 0, 20});
  }
  // Each crossing leans another way, or it would find the path that it has cleared.
  workload.drive = [=, heading = Vec2(speed, 0)](Engine& engine, int /*step*/) mutable {
    const Vec2 place = engine.position(0);
    if (std::hypot(place.x, place.y) > half + 2 && place.x * heading.x + place.y * heading.y > 0)
      heading = rotated(walk_along(-place), random.between(-25, 25)) * (speed / walking_speed);
    engine.set_velocity(0, heading);
  };
  return workload;
}

Workload make_brawl(std::size_t count) {
  Workload workload = make_ring(count, 1.3F, false);
  workload.steps = 900;
  for (std::size_t i = 1; i < count; ++i) {
    BodyDef& body = workload.bodies[i];
    body.shape = i % 2 == 0 ? Shape(Box{{0.7F, 0.7F}}) : Shape(Capsule{0.4F, 0.3F});
    body.turns = true;
    body.friction = 0.3F;
  }
  return workload;
}

Workload make_dead_end(std::size_t count) {
  Random random(1);
  const std::size_t columns = count / 12;
  const auto length = static_cast<float>(columns + 3);
  Workload workload{.steps = 7200, .settles = true};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t kind = random.below(23);
    const std::size_t column = i / 12;
    const Vec2 place =
        Vec2(-0.6F, random.between(-5.51F, -5.49F)) + Vec2(column, i % 12) * Vec2(-1, 1);
    const auto [radius, mass] = kind == 0  ? std::pair(0.48F, 400.0F)
                                : kind < 8 ? std::pair(0.25F, 4.0F)
                                           : std::pair(0.4F, 20.0F);
    workload.bodies.push_back({Disk{radius}, place, 0, mass, {walking_speed, 0}});
  }
  workload.bodies.push_back({Box{{1, 14}}, {0.5F, 0}, 0, infinite_mass});
  for (const float y : {-6.5F, 6.5F})
    workload.bodies.push_back({Box{{length, 1}}, {-length / 2, y}, 0, infinite_mass});
  workload.drive = [count](Engine& engine, int /*step*/) {
    for (std::size_t i = 0; i < count; ++i) engine.set_velocity(i, {walking_speed, 0});
  };
  return workload;
}

Workload make_snakes(std::size_t count) {
  constexpr std::size_t snakes = 10;
  constexpr std::size_t links = 30;
  constexpr float speed = 5;
  constexpr float link_length = 0.5F;
  Workload workload = make_siege(count);
  workload.settles = false;
  workload.steps = 1200;
  float radius = 0;
  for (const BodyDef& body : workload.bodies)
    radius = std::max(radius, std::hypot(body.position.x, body.position.y) + 1);
  std::vector<Vec2> headings;
  for (std::size_t snake = 0; snake < snakes; ++snake) {
    const Vec2 out = rotated({1, 0}, 360.0F / snakes * static_cast<float>(snake));
    headings.push_back(rotated(-out * speed, 15));
    workload.bodies.push_back({Disk{0.3F}, out * radius, 0, 3000, headings.back()});
    for (std::size_t i = 1; i <= links; ++i) {
      workload.links.push_back({workload.bodies.size() - 1, workload.bodies.size(), link_length});
      workload.bodies.push_back(
          {Disk{0.2F}, out * (radius + link_length * static_cast<float>(i)), 0, 5});
    }
  }
  // Past the crowd, each head turns round and crosses it again.
  workload.drive = [=, crowd = workload.drive](Engine& engine, int step) mutable {
    crowd(engine, step);
    for (std::size_t snake = 0; snake < snakes; ++snake) {
      const std::size_t head = count + snake * (links + 1);
      const Vec2 place = engine.position(head);
      Vec2& heading = headings[snake];
      if (std::hypot(place.x, place.y) > radius &&
          place.x * heading.x + place.y * heading.y > -0.9F * speed * radius)
        heading = rotated(heading, -3);
      engine.set_velocity(head, heading);
    }
  };
  return workload;
}

Workload make_ghosts(std::size_t count) {
  Workload workload = make_siege(count);
  workload.settles = false;
  workload.measured_every = 0;
  for (BodyDef& enemy : std::span(workload.bodies).subspan(1)) {
    enemy.layers = 2;
    enemy.mask = 1;
  }
  workload.drive = [count](Engine& engine, int /*step*/) {
    for (std::size_t i = 1; i < count; ++i)
      engine.set_velocity(i, walk_along(engine.position(0) - engine.position(i)));
  };
  return workload;
}

Workload make_pile(std::size_t count) {
  return {.bodies = std::vector<BodyDef>(count, {Disk{0.4F}, {0, 0}, 0, 20}),
          .drive = [](Engine&, int) {},
          .steps = 300,
          .measured_every = 300,
          .warm_up = 0};
}

Workload make_covered(std::size_t count) {
  const std::size_t side = side_for(count);
  const float half = static_cast<float>(side) / 2;
  Workload workload{
      .bodies = {{.shape = Box{Vec2(2 * half + 2)}, .position = Vec2(half), .sensor = true}},
      .drive = [](Engine&, int) {},
      .steps = 1,
      .measured_every = 0,
      .warm_up = 0};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / side;
    workload.bodies.push_back({Box{}, Vec2(i % side, row), 0, infinite_mass});
  }
  return workload;
}

}  // namespace shove::bench
