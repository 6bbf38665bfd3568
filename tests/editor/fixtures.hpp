#pragma once

#include <cmath>
#include <string>

#include <shove/scene/file.hpp>

#include "workbench/workbench.hpp"

namespace shove::editor {

/// A heavy disk drives three crates into a wall, beside a bouncing ball.
inline scene::Scene corridor(Solver solver = Solver::robust) {
  scene::Scene scene;
  scene.settings.solver = solver;
  scene.settings.bounds = Aabb{{-6, -6}, {8, 6}};
  scene.bodies.push_back({"ogre", {Disk{0.5F}, {-1, 0}, 0, 1000, {3, 0}}});
  for (int n = 0; n < 3; ++n) {
    scene.bodies.push_back(
        {"crate" + std::to_string(n), {Box{}, {0.5F + 1.1F * static_cast<float>(n), 0}}});
  }
  scene.bodies.push_back({"wall", {Box{{1, 4}}, {5, 0}, 0, infinite_mass}});
  scene.bodies.push_back({"ball", {Disk{0.3F}, {0, 4}, 0, 1, {-9, 1}, 1}});
  return scene;
}

/// Disks close in on a hero from all sides, and one of them is heavy.
inline scene::Scene swarm(int count) {
  scene::Scene scene;
  scene.bodies.push_back({"hero", {Disk{0.5F}, {0, 0}, 0, 5}});
  for (int n = 1; n <= count; ++n) {
    const Vec2 way = rotated({1, 0}, 137.5F * static_cast<float>(n));
    const Vec2 at = way * (0.72F * std::sqrt(static_cast<float>(n + 4)));
    scene.bodies.push_back(
        {n == 5 ? "ogre" : "rat" + std::to_string(n),
         {Disk{n == 5 ? 0.6F : 0.35F}, at, 0, n == 5 ? 200.0F : 1.0F, way * -2.0F}});
  }
  return scene;
}

inline scene::Scene test_scene(const std::string& name) {
  return scene::load(SHOVE_SOURCE_DIR "/tests/scenes/" + name + ".json");
}

inline void arrive_at(Workbench& bench, int step) {
  bench.go_to(step);
  bench.update(0);
}

inline BodyDef shown(Workbench& bench, const std::string& name) {
  const scene::Runner& runner = *bench.frame().runner;
  return runner.world().body(runner.find(name));
}

inline void place(Workbench& bench, const std::string& name, Vec2 position) {
  bench.select(Selection({name}));
  bench.edit_selection("Move", [&](scene::Body& body) { body.def.position = position; });
}

/// Of a plain run, with no timeline.
inline std::uint64_t hash_after(const scene::Scene& scene, int steps) {
  scene::Runner runner(scene);
  while (runner.step_index() < steps) runner.step();
  return runner.world().hash();
}

}  // namespace shove::editor
