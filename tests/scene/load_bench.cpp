// Times the loading of scenes and maps of 10,000 and 100,000 bodies, and then recordings. With the
// argument `reach`, it times find_reach instead.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/runner.hpp>

#include "reach_bench.hpp"
#include "recording_bench.hpp"
#include "scratch.hpp"

namespace shove::scene {
namespace {

constexpr int bodies_per_row = 250;

/// `spell(index, x, y)` for each body, at places two tiles apart.
std::string list_of(int bodies, const char* between, std::string (*spell)(int, int, int)) {
  std::string text;
  for (int i = 0; i < bodies; ++i) {
    text.append(i > 0 ? between : "")
        .append(spell(i, i % bodies_per_row * 2, i / bodies_per_row * 2));
  }
  return text;
}

std::string scene_of(int bodies) {
  return R"({"format": "shove-scene", "version": 1, "bodies": [)" +
         list_of(bodies, ",\n",
                 [](int i, int x, int y) {
                   return fmt::format(
                       R"({{"name": "crate-{}", "shape": {{"type": "box", "size": [1, 0.75]}}, )"
                       R"("position": [{}, {}], "mass": 20}})",
                       i, x, y);
                 }) +
         "]}";
}

std::string xml_objects_of(int bodies) {
  return R"(<map tilewidth="16" tileheight="16"><objectgroup name="walls">)" +
         list_of(bodies, "\n",
                 [](int i, int x, int y) {
                   return fmt::format(R"(<object id="{}" x="{}" y="{}" width="16" height="12"/>)",
                                      i, 16 * x, 16 * y);
                 }) +
         "</objectgroup></map>";
}

std::string json_objects_of(int bodies) {
  return R"({"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "walls", "objects": [)" +
         list_of(bodies, ",\n",
                 [](int i, int x, int y) {
                   return fmt::format(
                       R"({{"id": {}, "x": {}, "y": {}, "width": 16, "height": 12}})", i, 16 * x,
                       16 * y);
                 }) +
         "]}]}";
}

/// A chequerboard, on which no cells merge.
std::string xml_tiles_of(int bodies) {
  return fmt::format(
      R"(<map tilewidth="16" tileheight="16"><tileset firstgid="1"/>)"
      R"(<layer name="walls" width="{}" height="{}"><data encoding="csv">{}</data></layer></map>)",
      2 * bodies_per_row, bodies / bodies_per_row,
      list_of(bodies, ",",
              [](int, int, int y) -> std::string { return y % 4 == 0 ? "1,0" : "0,1"; }));
}

/// The best of five, in milliseconds.
double time_of(const std::function<void()>& job) {
  std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    job();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

void measure(const char* name, std::string (*text_of)(int)) {
  const shove::testing::Scratch folder;
  const std::filesystem::path file = folder / "level";
  for (const int bodies : {10'000, 100'000}) {
    const std::string text = text_of(bodies);
    write_file(file, text);
    const bool map = is_map(file);
    Scene scene;
    const double reading = time_of([&] { scene = map ? import_map(file).scene : load(file); });
    if (std::ssize(scene.bodies) != bodies) throw Error("the file gave another number of bodies");
    const auto shared = std::make_shared<const Scene>(std::move(scene));
    const double starting = time_of([&] { const Runner runner(shared); });
    fmt::print("{:<18}{:>8}{:>9.1f}{:>10.1f}{:>12.2f}{:>11.1f}\n", name, bodies,
               static_cast<double>(text.size()) / 1e6, reading, 1000 * reading / bodies, starting);
  }
}

}  // namespace
}  // namespace shove::scene

int main(int argc, char** argv) try {
  using namespace shove::scene;
  if (argc > 1 && std::string_view(argv[1]) == "reach") {
    measure_reach();
    return 0;
  }
  fmt::print("{:<18}{:>8}{:>9}{:>10}{:>12}{:>11}\n", "file", "bodies", "MB", "load ms", "us a body",
             "world ms");
  measure("scene", scene_of);
  measure("map, XML objects", xml_objects_of);
  measure("map, JSON objects", json_objects_of);
  measure("map, XML tiles", xml_tiles_of);
  measure_recordings();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "shove-load-bench: %s\n", error.what());
  return 1;
}
