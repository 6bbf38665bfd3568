#include "support.hpp"

#include <utility>

namespace shove::scene::testing {
namespace {

Shape random_shape(Random& random) {
  const float size = random.between(0.4F, 1.2F);
  switch (random.below(5)) {
    case 0:
      return Disk{size / 2};
    case 1:
      return Box{{size, random.between(0.4F, 1.2F)}};
    case 2:
      return Capsule{size, size / 4};
    case 3:
      return Polygon{{{-size / 2, -0.3F}, {size / 2, -0.3F}, {0, size / 2}}};
    default:
      return Compound{{{Box{{size, 0.3F}}, {}}, {Disk{0.25F}, {{size / 2, 0.1F}, 30}}}};
  }
}

}  // namespace

BodyDef random_body(Random& random) {
  BodyDef body{random_shape(random), random.within(4), random.between(-180, 180),
               random.between(1, 100), random.within(5)};
  if (random.below(4) == 0) body.velocity = {0, 0};
  if (random.below(10) == 0) body.mass = infinite_mass;
  if (random.below(5) == 0) body.bounce = random.between(0, 1);
  body.user = std::uint64_t{random.bits()} << 32U | 1U;
  return body;
}

Scene busy_scene(std::uint32_t seed) {
  Random random(seed);
  Scene scene;
  scene.settings.bounds = Aabb{{-5, -5}, {5, 5}};
  std::vector<std::string> alive;
  for (int i = 0; i < 25; ++i) {
    alive.push_back("start" + std::to_string(i));
    scene.bodies.push_back({alive.back(), random_body(random)});
  }
  for (int step = 0; step < 60; ++step) {
    const std::size_t chosen = random.below(alive.size());
    if (step % 3 == 0) {
      scene.script.push_back(
          {step, difference({}, {alive[chosen], {.velocity = random.within(5)}})});
    } else if (step % 6 == 1) {
      scene.script.push_back({step, RemoveBody{alive[chosen]}});
      alive.erase(alive.begin() + static_cast<std::ptrdiff_t>(chosen));
    } else if (step % 6 == 4) {
      alive.push_back("added" + std::to_string(step));
      scene.script.push_back({step, AddBody{{alive.back(), random_body(random)}}});
    }
  }
  return scene;
}

BodyDef random_game_body(Random& random) {
  BodyDef body = random_body(random);
  body.turns = random.below(3) == 0;
  if (random.below(6) == 0) body.angular_velocity = random.between(-200, 200);
  if (random.below(3) == 0) body.friction = random.between(0, 1);
  if (random.below(3) == 0) body.floor_friction = random.between(0, 10);
  if (random.below(4) == 0) body.strength = random.between(10, 300);
  if (random.below(6) == 0) body.layers = 2;
  if (random.below(6) == 0) body.mask = 1;
  body.sensor = random.below(10) == 0;
  body.enabled = random.below(12) != 0;
  if (random.below(6) == 0) {
    body.hinge = Hinge{body.position + random.within(0.5F),
                       {},
                       body.angle,
                       random.between(0, 90),
                       random.below(4) == 0};
    if (random.below(2) == 0) body.hinge->limits = Vec2{body.angle - 40, body.angle + 70};
  }
  if (random.below(5) == 0) body.pushed_by = 2;
  if (random.below(3) == 0) body.softness = random.between(0, 0.9F);
  if (random.below(5) == 0) body.corner_slip = random.between(0, 0.5F);
  if (random.below(5) == 0) body.separation_speed = random.between(1, 9);
  if (random.below(8) == 0 && !body.sensor) body.one_way = rotated({2, 0}, random.between(0, 360));
  if (random.below(8) == 0 && !body.hinge)
    body.axis =
        random.below(2) == 0 ? BodyAxis(GridAxis{}) : BodyAxis(Vec2{1, random.between(-2, 2)});
  body.carries = body.sensor && random.below(2) == 0;
  if (body.carries) body.surface_velocity = random.within(2);
  body.senses_sensors = body.sensor && random.below(2) == 0;
  if (body.carries) body.reports = 5;
  return body;
}

PairRule random_rule(Random& random) {
  PairRule rule{random.below(2) == 0};
  if (random.below(3) != 0) rule.max_distance = random.between(1, 5);
  return rule;
}

Scene game_scene(std::uint32_t seed) {
  Random random(seed);
  Scene scene = busy_scene(seed);
  std::vector<std::string> alive;
  for (Body& body : scene.bodies) {
    body.def = random_game_body(random);
    alive.push_back(body.name);
  }
  for (std::size_t owner = 0; owner < 25; owner += 8) {
    const Attachment attach{{}, random.within(1), random.between(-180, 180)};
    scene.bodies.push_back(
        {.name = "aura" + std::to_string(owner),
         .def = {.shape = random_shape(random), .sensor = true, .attach = attach},
         .attached_to = alive[owner]});
  }
  for (std::size_t i = 0; i < 6; ++i)
    scene.pairs.push_back({alive[i + 1], alive[i], random_rule(random)});
  for (ScriptEntry& entry : std::exchange(scene.script, {})) {
    if (auto* add = std::get_if<AddBody>(&entry.action)) add->body.def = random_game_body(random);
    if (const auto* remove = std::get_if<RemoveBody>(&entry.action))
      std::erase(alive, remove->name);
    scene.script.push_back(entry);
    const std::size_t first = random.below(alive.size() - 1);
    if (random.below(3) == 0) {
      scene.script.push_back(
          {entry.step, SetPair{{alive[first], alive[first + 1], random_rule(random)}}});
    } else {
      scene.script.push_back({entry.step, Query{.filter = {.ignore = alive[first]}}});
    }
  }
  return scene;
}

std::string scene_text(const std::string& fields) {
  return "{\"format\": \"shove-scene\", \"version\": 1,\n" + fields + "}";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  INFO(from);
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string refusal(const std::string& text) {
  try {
    static_cast<void>(parse(text, "s.json"));
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace shove::scene::testing
