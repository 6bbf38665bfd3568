#include "reach_bench.hpp"

#include <algorithm>
#include <chrono>
#include <random>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/reach.hpp>
#include <shove/scene/runner.hpp>

#include "scratch.hpp"

namespace shove::scene {
namespace {

/// Whether a tile is a wall, given a random number below 100.
using Layout = bool (*)(int x, int y, unsigned chance);

bool in_rooms(int x, int y, unsigned chance) {
  const bool door = x % 12 / 2 == 3 || y % 12 / 2 == 3;
  return x % 12 == 0 || y % 12 == 0 ? !door : chance < 2;
}
bool in_maze(int x, int y, unsigned chance) {
  return (x % 2 == 0 && y % 2 == 0) || ((x + y) % 2 == 1 && chance < 35);
}
bool in_rubble(int /*x*/, int /*y*/, unsigned chance) { return chance < 30; }

/// It has a wall all round, and a clear way from its middle to the left of that.
Scene level_of(Layout layout, int side, bool leaky) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): each run times the same map.
  std::string cells;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const bool edge = x == 0 || y == 0 || x == side - 1 || y == side - 1;
      const bool way = y == side / 2 && x <= side / 2 && (leaky || x > 0);
      cells.append(cells.empty() ? "" : ",")
          .append(!way && (edge || layout(x, y, static_cast<unsigned>(random() % 100))) ? "1"
                                                                                        : "0");
    }
  }
  const shove::testing::Scratch folder;
  write_file(
      folder / "level.tmx",
      fmt::format(
          R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16"><tileset firstgid="1"/>)"
          R"(<layer name="walls" width="{0}" height="{0}"><data encoding="csv">{1}</data></layer></map>)",
          side, cells));
  const ImportedMap map = import_map(folder / "level.tmx");
  const int middle = side / 2;
  Scene scene = map.scene;
  const Aabb& box = map.levels.at(0).box;
  scene.bodies.push_back({"hero",
                          {.position = {box.min.x + static_cast<float>(middle) + 0.5F,
                                        box.max.y - static_cast<float>(middle) - 0.5F}}});
  return scene;
}

void time_reach(const char* name, Layout layout, int side) {
  for (const bool leaky : {false, true}) {
    Scene scene = level_of(layout, side, leaky);
    fmt::print("{:<8}{:>9}{:>8}{:>7}", name, side * side, scene.bodies.size() - 1, leaky ? 1 : 0);
    for (const Shape& shape : {Shape{Box{{0.8F, 0.8F}}}, Shape{Disk{0.4F}}}) {
      scene.bodies.back().def.shape = shape;
      const Runner runner(scene);
      std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
      for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        const Reach reach = find_reach(runner.world(), runner.find("hero"));
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
        if (reach.leaks.size() != (leaky ? 1U : 0U))
          throw Error(fmt::format("it found {} leaks", reach.leaks.size()));
      }
      fmt::print("{:>10.1f}", best.count());
    }
    fmt::print("\n");
  }
}

}  // namespace

void measure_reach() {
  fmt::print("{:<8}{:>9}{:>8}{:>7}{:>10}{:>10}\n", "level", "tiles", "walls", "leaks", "box ms",
             "disk ms");
  for (const int side : {33, 101, 317}) {
    time_reach("rooms", in_rooms, side);
    time_reach("maze", in_maze, side);
    time_reach("rubble", in_rubble, side);
  }
}

}  // namespace shove::scene
