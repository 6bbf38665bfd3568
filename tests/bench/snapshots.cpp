// Times snapshots of 260,100 wall tiles and 100 bodies that walk among them.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include <shove/shove.hpp>

namespace {

using namespace shove;

double milliseconds(auto work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void print(const char* what, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("%s: median %.3f ms, slowest %.3f ms\n", what, times[times.size() / 2], times.back());
}

void measure(bool digging) {
  constexpr int side = 510;
  World world;
  std::vector<BodyId> tiles;
  std::vector<BodyId> walkers;
  for (int row = 0; row < side; ++row) {
    // Every other row is a corridor.
    for (int column = 0; column < side; ++column)
      tiles.push_back(world.add({Box{}, Vec2(column, 2 * row), 0, infinite_mass}));
    if (row % 5 == 0 && walkers.size() < 100)
      walkers.push_back(world.add({Disk{0.45F}, Vec2(250, 2 * row + 1)}));
  }
  std::vector<Snapshot> past(8);
  std::printf("%s\nfirst save: %.1f ms\n",
              digging ? "With a tile dug out in each step" : "With no digging",
              milliseconds([&] { world.save(past[0]); }));
  std::vector<double> saves;
  std::vector<double> restores;
  for (std::size_t step = 0; step < 1200; ++step) {
    for (const BodyId id : walkers) world.set_velocity(id, {4, step % 40 < 20 ? 1 : -1});
    if (digging) world.remove(tiles[step * 7919 % tiles.size()]);
    Snapshot& snapshot = past[step % past.size()];
    saves.push_back(milliseconds([&] { world.save(snapshot); }));
    world.step();
    restores.push_back(milliseconds([&] { world.restore(snapshot); }));
    world.step();
  }
  print("save", saves);
  print("restore", restores);
  std::printf("a snapshot holds %zu KB\n", past[0].bytes() / 1000);
}

}  // namespace

int main() try {
  for (const bool digging : {false, true}) measure(digging);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
