#include <doctest/doctest.h>

#include "debug/text.hpp"
#include "fixtures.hpp"
#include "screen.hpp"
#include "workbench/explainer.hpp"

namespace shove::editor {
namespace {

struct Asked {
  Asked(scene::Scene scene, int step, const std::vector<std::string>& names)
      : bench(Document(std::move(scene))) {
    bench.select(Selection(names));
    arrive_at(bench, step);
    found = Explainer(bench).findings();
  }

  std::vector<std::string> chain() {
    std::vector<std::string> names;
    for (const TraceLoad& load : found.blockage.value().chain)
      names.push_back(bench.frame().name(load.b));
    return names;
  }

  Workbench bench;
  Findings found;
};

using Names = std::vector<std::string>;

TEST_CASE("a stuck body's chain of contacts ends at what bears the load") {
  Asked row(corridor(), 120, {"ogre"});
  CHECK(row.chain() == Names{"crate0", "crate1", "crate2", "wall"});
  CHECK(row.found.blockage->support == Support::wall);

  Asked middle(corridor(), 120, {"crate1"});
  CHECK(middle.chain() == Names{"crate2", "wall"});
  CHECK(middle.found.hindrance.starts_with("crate0 pushes it"));

  Asked door(test_scene("game/door-jammed"), 90, {"door"});
  CHECK(door.chain() == Names{"crate", "wall"});

  Asked locked(test_scene("game/door-locked"), 60, {"hero"});
  CHECK(locked.found.blockage.value().support == Support::locked_door);
  for (const Solver solver : {Solver::robust, Solver::pairwise}) {
    for (const char* name : {"ogre", "crate0", "crate2"})
      CHECK_FALSE(Asked(corridor(solver), 30, {name}).found.blockage);
  }
}

TEST_CASE("a hinge's limit, a heavier body, an opponent and the bounds can bear it") {
  const scene::Body hero{"hero", {Disk{0.3F}, {1.5F, -1}, 0, 10, {0, 2}}};
  const auto support_with = [&](const BodyDef& def) {
    return Asked({.bodies = {hero, {"other", def}}}, 40, {"hero"}).found.blockage.value().support;
  };
  BodyDef door{Box{{2, 0.2F}}, {1, 0}};
  door.hinge = Hinge{.pivot = {0, 0}, .limits = Vec2{-90, 2}};
  CHECK(support_with(door) == Support::hinge_limit);
  CHECK(support_with({Box{}, {1.5F, 0}, 0, 5000}) == Support::mass);
  CHECK(support_with({Box{}, {1.5F, 0}, 0, 10, {0, -2}}) == Support::opponent);

  scene::Scene bounded{.bodies = {hero}};
  bounded.settings.bounds = Aabb{{-3, -3}, {3, 0}};
  CHECK(Asked(bounded, 40, {"hero"}).found.blockage.value().bearer == bounds_id);
}

/// The hero leans on a door that closes by itself.
scene::Scene closing_door(float limit, bool crates) {
  BodyDef door{.shape = Box{{0.2F, 3}}, .mass = 10};
  door.hinge = Hinge{.pivot = {0, 1.5F}, .limits = Vec2{-limit, limit}, .closing_speed = 90};
  scene::Scene scene{.bodies = {{"door", door}, {"hero", {Disk{}, {-0.7F, -1}, 0, 80, {3, 0}}}}};
  if (!crates) return scene;
  scene.bodies.push_back({"crate", {Box{}, {1, 0}, 0, 20}});
  scene.bodies.push_back({"crate2", {Box{}, {2, 0}, 0, 20}});
  scene.bodies.push_back({"wall", {Box{{1, 4}}, {3, 0}, 0, infinite_mass}});
  return scene;
}

TEST_CASE("a door that closes by itself is stopped by what is behind it, not by its pusher") {
  CHECK(Asked(closing_door(10, false), 30, {"door"}).found.hindrance ==
        "hero pushes it, but door is at its hinge's limit, which bears the load.");
  Asked jammed(closing_door(100, true), 30, {"door"});
  CHECK(jammed.chain() == Names{"crate", "crate2", "wall"});
  CHECK(jammed.found.hindrance.starts_with("hero pushes it, but crate is in the way"));
  CHECK_FALSE(Asked(closing_door(100, false), 15, {"door"}).found.blockage);

  const Frame& frame = jammed.bench.frame();
  const auto contact = std::ranges::find_if(frame.contacts, [&](const ShownContact& shown) {
    return frame.name(shown.a) == "door" && frame.name(shown.b) == "crate";
  });
  REQUIRE(contact != frame.contacts.end());
  const Vec2 corner = shown(jammed.bench, "crate").position - Vec2{0.5F, 0.5F};
  CHECK(length(contact->point - corner) < 0.01F);

  scene::Scene held_open = closing_door(100, false);
  held_open.bodies[0].def.angle = 90;
  held_open.bodies[0].def.position = {1.5F, 1.5F};
  held_open.bodies[1].def = {Disk{}, {2, 0.5F}, 0, 50000};
  CHECK(Asked(held_open, 30, {"door"}).found.hindrance.starts_with("It is held back: hero bears"));
}

TEST_CASE("a door gives way by its leverage") {
  scene::Scene scene = closing_door(100, false);
  scene.bodies[1].def.position = {-0.55F, -1};
  Desk desk(scene.bodies);
  desk.select({"door", "hero"});
  desk.frame();
  const float by_door = 2.5F * 2.5F / (10 * (3 * 3 / 3.0F + 0.2F * 0.2F / 12));
  const float share = by_door / (by_door + 1 / 80.0F);
  CHECK(says("Gives way" + percent(share) + percent(1 - share)));
  CHECK(says("door" + percent(share)));
}

TEST_CASE("a body that has passed through another is told the step, and the reason as of then") {
  const auto asked = [](int step, void (*change)(scene::Scene&)) {
    scene::Scene scene{.bodies = {{"ball", {Disk{0.3F}, {-2, 0}, 0, 10, {4, 0}}},
                                  {"wall", {Box{{0.2F, 1.5F}}, {0, 0}, 0, infinite_mass}}}};
    change(scene);
    return Asked(scene, step, {"ball", "wall"}).found;
  };
  const Findings gate = asked(2, [](scene::Scene& s) {
    s.bodies[0].def = {Disk{0.05F}, {-10, 0}, 0, 0.1F, {400, 0}};
    s.bodies[1].def.one_way = Vec2{1, 0};
  });
  CHECK(gate.crossing.starts_with("In step 2 one crossed the other. As of then: wall is one-way"));

  const Findings masked = asked(60, [](scene::Scene& s) {
    s.script = {{15, scene::SetBody{{"ball", {.mask = 0}}, {"mask"}}},
                {45, scene::SetBody{{"ball", {}}, {"mask"}}}};
  });
  CHECK(masked.crossing ==
        "In steps 25 to 36 one crossed the other. As of then: Layers: wall is on 1, but the mask "
        "of ball holds none.");
  CHECK(masked.meeting.ends_with("there is a gap of 1.6."));

  CHECK(
      asked(60,
            [](scene::Scene& s) {
              s.script = {{10, scene::SetBody{{"ball", {.position = {1, 0}}}, {"position"}}}};
            })
          .crossing.starts_with("In step 11 one crossed the other. As of then: ball was teleported "
                                "from (-1.333, 0) to (1, 0)"));
  CHECK(asked(60, [](scene::Scene& s) {
          s.settings.continuous = false;
          s.bodies[0].def.velocity = {300, 0};
          s.script = {{5, scene::SetSettings{}}};
        }).crossing.ends_with("Continuous is off in the settings."));

  // It is stopped, slides round, or misses.
  CHECK(asked(60, [](scene::Scene&) {}).crossing == "");
  CHECK(asked(90, [](scene::Scene& s) { s.bodies[0].def.position.y = 0.9F; }).crossing == "");
  CHECK(asked(60, [](scene::Scene& s) {
          s.bodies[0].def.position.y = 2;
          s.bodies[0].def.mask = 0;
        }).crossing == "");
}

TEST_CASE("the fields for characters are named as causes") {
  const auto asked = [](const char* scene, int step, const Names& names) {
    return Asked(test_scene(std::string("characters/") + scene), step, names).found;
  };
  CHECK(asked("unshoveable-hero", 80, {"ogre1"}).hindrance ==
        "It is held back: hero is not pushed by the layers of ogre1.");
  CHECK(asked("unshoveable-hero", 80, {"ogre3"}).blockage.value().support == Support::guard);
  CHECK(asked("unshoveable-hero", 80, {"hero", "ogre1"})
            .meeting.ends_with("ogre1 may not push hero."));
  CHECK(asked("townsfolk", 80, {"hero", "baker"}).meeting.ends_with("Neither may push the other."));
  CHECK(asked("blocks-on-axes", 80, {"miner"}).hindrance ==
        "It is held back: the load on cart lies across its axis.");
  CHECK(asked("slip-into-a-door", 22, {"hero"}).steering == "It slips round the corner of middle.");
  CHECK(asked("raft-belt-and-turntable", 9, {"crate"}).steering == "It goes with belt.");
  CHECK(asked("sword", 9, {"sword"}).steering == "It goes with hero.");
  CHECK(asked("sword", 9, {"hero", "sword"}).meeting.ends_with("sword is attached to the other."));
  CHECK(
      asked("soft-rats", 200, {"rat18"}).steering.starts_with("It is soft, and gives way to rat"));
  CHECK(asked("dash-into-a-boss", 15, {"hero", "boss"})
            .meeting.ends_with("no faster than 3 a second."));
  CHECK(asked("ledge", 9, {"hero", "ledge"}).meeting.find("ledge is one-way") != std::string::npos);
}

TEST_CASE("a body that nothing moved says so") {
  CHECK(Asked(corridor(), 3, {"crate2"})
            .found.hindrance.starts_with("It has no velocity, and nothing pushed it."));
  scene::Scene scene = corridor();
  scene.bodies[0].def.enabled = false;
  CHECK(Asked(scene, 3, {"ogre"}).found.hindrance == "It is switched off.");
}

TEST_CASE("each reason for two bodies not to collide is named") {
  const auto reason = [](void (*change)(scene::Scene&)) {
    scene::Scene scene{.bodies = {{"arrow", {Disk{0.1F}, {-3, 0}, 0, 1, {120, 0}}},
                                  {"shield", {Box{{0.2F, 2}}, {0, 0}, 0, infinite_mass}}}};
    change(scene);
    const Findings found = Asked(scene, 5, {"arrow", "shield"}).found;
    return found.crossing + found.meeting;
  };
  const auto has = [](const std::string& words, const char* part) {
    return words.find(part) != std::string::npos;
  };
  CHECK(has(reason([](scene::Scene&) {}), "collide. They touch."));
  CHECK(has(reason([](scene::Scene& s) { s.bodies[0].def.mask = 6; }),
            "shield is on 1, but the mask of arrow holds 2"));
  CHECK(has(reason([](scene::Scene& s) { s.bodies[1].def.mask = 2; }),
            "arrow is on 1, but the mask of shield holds 2"));
  CHECK(has(reason([](scene::Scene& s) { s.pairs.push_back({"arrow", "shield", {false}}); }),
            "pair rule"));
  CHECK(has(reason([](scene::Scene& s) { s.bodies[1].def.sensor = true; }), "shield is a sensor"));
  CHECK(has(reason([](scene::Scene& s) { s.bodies[1].def.enabled = false; }),
            "shield is switched off"));
  CHECK(has(reason([](scene::Scene& s) { s.bodies[0].def.velocity = {0, 0}; }), "a gap of 2.8."));
  CHECK(has(reason([](scene::Scene& s) { s.settings.continuous = false; }),
            "In step 2 one crossed the other"));
  CHECK(has(reason([](scene::Scene& s) { s.settings.solver = Solver::pairwise; }),
            "pairwise solver only looks"));
}

TEST_CASE("the one that shoves the hero in a swarm comes first, and its pushes unfold") {
  Headless ui{Document(swarm(500))};
  ui.bench.select(Selection({"hero"}));
  arrive_at(ui.bench, 60);
  settle(ui, "show-why");
  auto& explainer = ui.editor.get<Explainer>();
  const Explanation why = explainer.findings().motion.value();
  CHECK(explainer.name_of(why.by_neighbour.at(0)) == "ogre");

  const Vec2 row = place_of(ui, "+ ogre");
  drag_pixels(ui, row, row);
  drag_pixels(ui, row + Vec2{0, 20}, row + Vec2{0, 20});
  CHECK(ui.bench.moment() == Moment{Phase::push, why.by_neighbour[0].causes.at(0).push});
}

}  // namespace
}  // namespace shove::editor
