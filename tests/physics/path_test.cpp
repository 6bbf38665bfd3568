#include <doctest/doctest.h>

#include <algorithm>
#include <string>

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

}  // namespace
}  // namespace shove::test
