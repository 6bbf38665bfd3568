#include <array>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>

#include "commands.hpp"
#include "json/text.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

std::string how_to_pick(const scene::ImportedMap& map, const ImportOptions& options) {
  constexpr std::array kinds{"tiles", "objects", "image", "group"};
  if (map.layers.empty()) return "The map has no layers.";
  std::string text = "Its layers are:\n";
  for (const scene::MapLayer& layer : map.layers) {
    text += fmt::format("  {:{}}{} ({})\n", "", 2 * layer.depth, scene::json_string(layer.name),
                        kinds.at(static_cast<std::size_t>(layer.kind)));
  }
  return text + "Pick one with --layer NAME" +
         (options.objects.empty() ? "" : ", check the names after --object") +
         R"(, or give one a true property "collides" in Tiled.)";
}

}  // namespace

int import_map(const ImportOptions& options) {
  check_scene_output(options.output);
  defer_interrupts();
  ProgressLine progress("importing");
  scene::ImportedMap map;
  try {
    // Saving takes about as long as reading.
    const auto show = [&](float share) { return progress.show(share / 2); };
    map = scene::import_map(options.map, {options.layers, options.objects, false, show});
  } catch (const Error&) {
    if (!interrupted()) throw;
  }
  const bool go_on = progress.show(0.5F);
  const std::size_t bodies = map.scene.bodies.size();
  if (go_on && bodies > 0) scene::save(map.scene, options.output);
  progress.erase();
  if (!go_on) {
    complain("interrupted; nothing was written");
    return exit_interrupted;
  }
  for (const std::string& line : map.report) fmt::print("{}\n", line);
  if (bodies == 0) {
    complain(options.map + ": nothing is solid, so nothing was written. " +
             how_to_pick(map, options));
    return exit_bad_input;
  }
  fmt::print("{}: {} {}\n", options.output, bodies, bodies == 1 ? "body" : "bodies");
  return exit_success;
}

}  // namespace shove::cli
