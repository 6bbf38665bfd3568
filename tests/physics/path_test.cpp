#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <utility>

#include "physics/random_bodies.hpp"

// What a body meets on its way through one step.

namespace shove::test {
namespace {

using doctest::Approx;

TEST_CASE("a bullet's events and callbacks come in the order of its path") {
  for (const bool reversed : {false, true}) {
    World world;
    std::vector<float> places{2, 4, 6, 8};
    if (reversed) std::ranges::reverse(places);
    for (const float x : places) {
      world.add({.shape = x == 4 ? Shape(Box{{1, 9}}) : Shape(Disk{0.5F}),
                 .position = {x, 0},
                 .mass = x == 4 ? infinite_mass : 1,
                 .user = static_cast<std::uint64_t>(x)});
    }
    const BodyId bullet = world.add({.shape = Disk{0.1F}, .velocity = {600, 0}, .sensor = true});
    std::vector<std::uint64_t> hits;
    world.set_callbacks(
        bullet, {.on_begin = [&](const Contact& contact) {
          hits.push_back(contact.user_b);
          CHECK_EQ(contact.fraction,
                   Approx((static_cast<double>(contact.user_b) - 0.6) / 10).epsilon(1e-3));
          if (contact.user_b == 4) world.remove(bullet);
        }});
    world.step();
    CHECK(hits == std::vector<std::uint64_t>{2, 4});
    REQUIRE_EQ(world.events().size(), 8);
    CHECK(std::ranges::is_sorted(world.events(), {}, &Event::fraction));
    CHECK_EQ(world.events().back().fraction, Approx(0.86).epsilon(1e-3));
  }
}

TEST_CASE("a solid bullet meets a sensor, then the wall, and nothing behind it") {
  World world;
  world.add({.position = {7, 0}, .sensor = true});
  const BodyId block = world.add(wall({1, 9}, {5, 0}));
  const BodyId wire = world.add({.shape = Box{{0.2F, 9}}, .position = {4, 0}, .sensor = true});
  world.add({Disk{0.1F}, {0, 0}, 0, 1, {600, 0}});
  const std::vector<Event> begins = events_in(world, 1, EventType::begin);
  REQUIRE_EQ(begins.size(), 2);
  CHECK(begins[0].involves(wire));
  CHECK_EQ(begins[0].fraction, Approx(0.38).epsilon(1e-3));
  CHECK(begins[1].involves(block));
  CHECK_EQ(begins[1].fraction, Approx(0.44).epsilon(1e-3));
}

TEST_CASE("a body that is pressed on a wall weighs on a wedge alike, however fast it counts as") {
  // A move of half its width, at a speed of 6, is the most that is not folded.
  for (const float speed : {5.0F, 7.0F, 60.0F, 600.0F}) {
    CAPTURE(speed);
    World world;
    world.add(wall({20, 1}, {0, -0.5F}));
    world.add(wall({1, 4}, {0.6F, 2}));
    const BodyId ball = world.add({Disk{0.1F}, {0, 0.1F}, 0, 5, {0, -speed}});
    const BodyId wedge = world.add({Polygon{{{0, 0}, {-1, 1}, {-1, 0}}}, {-0.1F, 0}, 0, 1, {4, 0}});
    run(world, 60);
    CHECK_LT(length(world.position(ball) - Vec2(0, 0.1F)), 1e-3F);
    CHECK_EQ(world.position(wedge).x, Approx(-0.0414).epsilon(0.002));
  }
}

TEST_CASE("a sensor reports what a fine sampling of its moves and turns overlaps") {
  int crossings = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const BodyDef target{random_shape(random, 1), random.point(2), random.between(0, 360)};
    const BodyDef sensor{.shape = random_shape(random, 2),
                         .position = random.heading(3),
                         .angle = random.between(0, 360),
                         .velocity = random.heading(random.between(0, 400)),
                         .angular_velocity = seed % 2 == 0 ? 0 : random.between(-9000, 9000),
                         .sensor = true};
    float nearest = max_magnitude;
    for (int sample = 0; sample <= 200; ++sample) {
      const float time = static_cast<float>(sample) / 200 / 60;
      const Pose pose{sensor.position + sensor.velocity * time,
                      sensor.angle + sensor.angular_velocity * time};
      nearest =
          std::min(nearest, separation(sensor.shape, pose, target.shape, target.pose()).distance);
    }
    World world;
    world.add(target);
    world.add(sensor);
    const std::size_t begins = events_in(world, 1, EventType::begin).size();
    if (std::abs(nearest) > 0.1F) CHECK_EQ(begins, nearest < 0 ? 1 : 0);
    crossings += begins == 1 && world.contacts().empty() ? 1 : 0;
  }
  CHECK_GT(crossings, 20);
}

TEST_CASE("the bounds begin and end in turn, however many sides a body touches") {
  World world({.bounds = Aabb{{-2, -2}, {2, 2}}});
  const BodyId ball = world.add({.shape = Disk{0.3F}, .bounce = 0.5F});
  Random random(3);
  bool touching = false;
  int begins = 0;
  for (int step = 0; step < 2000; ++step) {
    if (step % 5 == 0) world.set_velocity(ball, random.heading(random.chance(0.5F) ? 30 : 400));
    world.step();
    for (const Event& event : world.events()) {
      REQUIRE_EQ(event.type == EventType::begin, !touching);
      touching = !touching;
      begins += touching ? 1 : 0;
    }
    REQUIRE_EQ(touching, !world.contacts().empty());
  }
  CHECK_GT(begins, 100);
}

TEST_CASE("two disks bounce along the normal of their first touch, at any speed") {
  for (const float speed : {0.3F, 4.0F, 30.0F, 400.0F}) {
    for (const float degrees : {10.0F, 30.0F, 70.0F}) {
      for (const float mass : {1.0F, infinite_mass}) {
        INFO(speed, " at ", degrees, " degrees, mass ", mass);
        World world;
        const Vec2 normal = rotated({1, 0}, -degrees);
        const BodyId cue =
            world.add({Disk{0.5F}, -normal - Vec2(0.31F * speed / 60, 0), 0, 1, {speed, 0}, 1});
        world.add({Disk{0.5F}, {0, 0}, 0, mass, {0, 0}, 1});
        world.step();
        const Vec2 change = normal * (normal.x * speed * (mass == 1 ? 1.0F : 2.0F));
        CHECK_LT(length(world.velocity(cue) - (Vec2(speed, 0) - change)), 1e-3F * speed);
      }
    }
  }
}

TEST_CASE("a pushed block passes corners that it only grazes, from any distance") {
  for (const float angle : {0.0F, 31.0F}) {
    for (const float distance : {0.0F, 0.004F, 0.3F}) {
      for (const float offset : {0.0F, 0.001F}) {
        for (const auto& [blocks, links] : {std::pair(1, 0), std::pair(3, 0), std::pair(1, 400)}) {
          INFO((blocks + links), " bodies, ", distance, " away and ", offset, " aside, turned by ",
               angle);
          World world;
          const auto at = [&](float x, float y) { return rotated({x, y}, angle); };
          for (const float side : {-1.0F, 1.0F})
            world.add(wall({5, 1}, at(3 + distance, side), angle));
          const BodyId block = world.add({Box{}, at(0, offset), angle});
          for (int i = 1; i < blocks; ++i)
            world.add({Box{{1, 0.9F}}, at(static_cast<float>(-i), 0), angle, 0.01F});
          BodyId last = world.add(
              {Box{{1, 0.8F}}, at(static_cast<float>(-blocks), 0), angle, infinite_mass, at(3, 0)});
          // A long tail makes them a crowd.
          for (int i = 1; i <= links; ++i) {
            const BodyId next = world.add({Disk{0.2F}, at(static_cast<float>(-blocks - i), 0)});
            world.set_pair_rule(std::exchange(last, next), next, {.max_distance = 1});
          }
          run(world, 60);

          CHECK_GT(rotated(world.position(block), -angle).x, 2.99F);
        }
      }
    }
  }
}

TEST_CASE("what may not push the hero cannot push him with crates, alone or as a horde") {
  for (const int enemies : {1, 30, 300}) {
    for (const int crates : {1, 3}) {
      INFO(enemies, " enemies behind ", crates, " crates");
      World world({.bounds = Aabb{{-90, -2.01F}, {90, 2.01F}}});
      const BodyId hero = world.add({.mass = 80, .pushed_by = ~2U});
      for (int i = 1; i <= crates; ++i)
        world.add({Box{{1, 4}}, {-1.1F * static_cast<float>(i), 0}});
      for (int i = 0; i < enemies; ++i) {
        world.add({.shape = Disk{0.4F},
                   .position = Vec2(-5, -1.5F) + Vec2(-(i / 4), i % 4),
                   .mass = 500,
                   .velocity = {3, 0},
                   .layers = 2});
      }
      run(world, 300);
      CHECK_LT(length(world.position(hero)), 0.01F);
      // He still feels the crates' own weight, and no more.
      world.set_velocity(hero, {-1, 0});
      run(world, 60);
      if (enemies < 300)
        CHECK_EQ(world.position(hero).x, Approx(-80.0 / (80 + crates)).epsilon(0.005));
      CHECK_LT(world.position(hero).x, 0.01F);
    }
  }
}

TEST_CASE("a light shot into a crowd meets only those near its real path") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    World world;
    const int side = seed % 2 == 0 ? 4 : 14;
    for (int i = 0; i < side * side; ++i) {
      const Vec2 place = (Vec2(i / side, i % side) - static_cast<float>(side - 1) / 2) * 0.8F;
      world.add({Disk{0.4F}, place, 0, 1, place * (-3 / length(place))});
    }
    run(world, seed % 4 < 2 ? 0 : 20);
    const Vec2 start = random.heading(0.6F * static_cast<float>(side) + 1);
    const Vec2 aim = random.point(1) - start;
    const BodyId shot = world.add({Disk{0.05F}, start, 0, 0.001F, aim * (900 / length(aim))});
    const Vec2 first =
        world.cast_shape(Disk{0.05F}, {start}, aim * 2.0F, {.ignore = shot}).value().point;
    for (const Event& event : events_in(world, 1, EventType::begin)) {
      if (!event.involves(shot)) continue;
      const Vec2 other = world.position(event.a == shot ? event.b : event.a);
      const Vec2 slide = world.position(shot) - first;
      const float along = std::clamp(dot(other - first, slide) / dot(slide, slide), 0.0F, 1.0F);
      CHECK_LT(length(other - first - slide * along), 0.65F);
    }
  }
}

TEST_CASE("slow motion far from the origin adds up, for a pushed body and after a restore too") {
  for (const float far : {1e3F, 1e5F}) {
    World world;
    const BodyId snail = world.add({Disk{8}, {far, -far}, 0, 1, {0.2F, 0.01F}});
    const BodyId pusher = world.add({Box{{16, 16}}, {far, far}, 0, 1, {0.2F, 0}});
    world.add({Box{{16, 16}}, {far + 16, far}});
    run(world, 301);
    Snapshot snapshot;
    world.save(snapshot);
    World twin;
    twin.restore(Snapshot::from_bytes(snapshot.to_bytes()));
    run(world, 299);
    run(twin, 299);
    CHECK_EQ(twin.hash(), world.hash());
    CHECK_LT(length(world.position(snail) - Vec2(far + 2, 0.1F - far)), 2e-7F * far);
    CHECK_LT(std::abs(world.position(pusher).x - (far + 1)), 0.02F);
  }
}

TEST_CASE("an attached sensor is off while its owner is") {
  World world;
  const BodyId owner = world.add({});
  const BodyId hurtbox = world.add({.shape = Disk{2}, .sensor = true, .attach = {{owner}}});
  const BodyId bat = world.add({.position = {2, 0}});
  CHECK_EQ(events_in(world, 5, EventType::begin).size(), 1);
  world.set_enabled(owner, false);
  CHECK_EQ(world.pair_role(hurtbox, bat), PairRole::switched_off);
  CHECK(world.bodies_at({0, 1}, {.sensors = true}).empty());
  CHECK_EQ(events_in(world, 5, EventType::end).size(), 1);
  world.set_enabled(owner, true);
  CHECK_EQ(events_in(world, 5, EventType::begin).size(), 1);
}

TEST_CASE("a rider turns with its turntable if it turns at all") {
  World world;
  world.add({.shape = Disk{5}, .angular_velocity = 30, .sensor = true, .carries = true});
  const BodyId upright = world.add({.shape = Box{}, .position = {-3, 0}});
  const BodyId rider = world.add({.shape = Box{}, .position = {3, 0}, .turns = true});
  const BodyId middle = world.add({.turns = true});
  run(world, 120);
  CHECK_EQ(world.angle(upright), 0);
  CHECK_EQ(world.angle(rider), Approx(60));
  CHECK_EQ(world.angle(middle), Approx(60));
  CHECK_LT(length(world.position(rider) - rotated({3, 0}, 60)), 1e-3F);
}

}  // namespace
}  // namespace shove::test
