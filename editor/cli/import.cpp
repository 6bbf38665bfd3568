#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/text.hpp>

#include "commands.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

/// The likely ones first.
std::string list_choices(const scene::ImportedMap& map, scene::MapChoice::Kind kind,
                         const char* title, const char* flag) {
  constexpr std::size_t most = 20;
  std::vector<scene::MapChoice> choices = map.choices;
  std::erase_if(choices, [&](const scene::MapChoice& choice) { return choice.kind != kind; });
  if (choices.empty()) return {};
  std::ranges::stable_partition(choices, &scene::MapChoice::likely);
  std::string text = fmt::format("\n{}, for {} NAME:", title, flag);
  for (std::size_t i = 0; i < std::min(choices.size(), most); ++i) {
    text +=
        fmt::format("\n  {} ({} {}{})", scene::json_string(choices[i].name), choices[i].cells,
                    choices[i].cells == 1 ? "cell" : "cells", choices[i].likely ? ", likely" : "");
  }
  return choices.size() > most ? text + fmt::format("\n  and {} more", choices.size() - most)
                               : text;
}

std::string how_to_pick(const scene::ImportedMap& map, const scene::MapOptions& options) {
  using Kind = scene::MapChoice::Kind;
  constexpr std::array kinds{"tiles", "objects", "image", "group"};
  if (map.layers.empty()) return "The map has no layers.";
  std::string text = "Its layers are:\n";
  for (const scene::MapLayer& layer : map.layers) {
    text += fmt::format("  {:{}}{} ({})\n", "", 2 * layer.depth, scene::json_string(layer.name),
                        kinds.at(static_cast<std::size_t>(layer.kind)));
  }
  return text + "Pick one with --layer NAME" +
         (options.objects.empty() ? "" : ", check the names after --object") +
         R"(, or name one "walls".)" +
         list_choices(map, Kind::property, "Its tiles have these properties", "--property") +
         list_choices(map, Kind::value, "Its cells have these values", "--value");
}

}  // namespace

int import_map(const ImportOptions& options) {
  check_scene_output(options.output);
  defer_interrupts();
  ProgressLine progress("importing");
  scene::ImportedMap map;
  try {
    // Saving takes about as long as reading.
    scene::MapOptions taking = options.taking;
    taking.progress = [&](float share) { return progress.show(share / 2); };
    map = scene::import_map(options.map, taking);
  } catch (const Error&) {
    if (!interrupted()) throw;
  }
  const bool go_on = progress.show(0.5F);
  const std::size_t bodies = map.scene.bodies.size();
  const bool worth_saving = bodies > 0 || options.taking.bounds;
  progress.erase();
  if (go_on && worth_saving) write_scene(map.scene, options.output);
  if (!go_on) {
    complain("interrupted; nothing was written");
    return exit_interrupted;
  }
  std::FILE* const out = summary_stream(options.output);
  for (const std::string& line : map.report) fmt::print(out, "{}\n", line);
  if (std::ranges::all_of(map.layers, [](const auto& layer) { return layer.bodies == 0; })) {
    complain(options.map +
             (worth_saving ? ": nothing is solid but the edge. "
                           : ": nothing is solid, so nothing was written. ") +
             how_to_pick(map, options.taking));
    if (!worth_saving) return exit_bad_input;
  }
  fmt::print(out, "{}: {} {}\n", options.output, bodies, bodies == 1 ? "body" : "bodies");
  return exit_success;
}

}  // namespace shove::cli
