#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/map.hpp>

#include "format/file_type.hpp"
#include "import/pictures.hpp"
#include "import/solids.hpp"
#include "json/text.hpp"
#include "tiled/read_map.hpp"

namespace shove::scene::maps {
namespace {

bool same_but_for_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

bool marks_itself(const Layer& layer) {
  return layer.properties.solid == true ||
         std::ranges::any_of(
             std::initializer_list{"collision", "collisions", "collider", "colliders", "wall",
                                   "walls", "solid", "obstacle", "obstacles"},
             [&](const char* name) { return same_but_for_case(layer.name, name); });
}

void mark_named(const std::string& name, std::vector<MapLayer>& layers, const Value& root) {
  const bool exact = std::ranges::find(layers, name, &MapLayer::name) != layers.end();
  bool found = false;
  for (MapLayer& layer : layers) {
    if (exact ? layer.name != name : !same_but_for_case(layer.name, name)) continue;
    layer.marked = true;
    found = true;
  }
  if (found) return;
  std::string names;
  for (const MapLayer& layer : layers)
    names += (names.empty() ? "" : ", ") + json::excerpt(layer.name);
  throw Misread(root, fmt::format("there is no layer named {}; the map has {}", json::excerpt(name),
                                  names.empty() ? "none" : names));
}

std::vector<MapLayer> list_layers(const Map& map, const MapOptions& options, const Value& root) {
  std::vector<MapLayer> layers;
  layers.reserve(map.layers.size());
  for (const Layer& layer : map.layers) {
    layers.push_back({std::string(layer.name), layer.kind, layer.depth,
                      options.layers.empty() && marks_itself(layer)});
  }
  for (const std::string& name : options.layers) mark_named(name, layers, root);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (const auto group = map.layers[i].group; group && layers[*group].marked)
      layers[i].marked = true;
  }
  return layers;
}

/// How often a pass over the whole map calls Effort::advance.
std::size_t count_items(const Map& map) {
  std::size_t items = 0;
  for (const Layer& layer : map.layers) {
    items += layer.objects.size();
    for (const Chunk& chunk : layer.chunks) items += chunk.height;
  }
  return items;
}

void add_bodies(const Map& map, const MapOptions& options, ImportedMap& result, Effort& effort) {
  BodyList bodies;
  Report remarks;
  SolidFinder finder(map, options.objects, bodies, remarks, effort);
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    const Layer& layer = map.layers[i];
    MapLayer& listed = result.layers[i];
    if (layer.kind == MapLayer::Kind::group) continue;
    const std::string prefix = fmt::format("layer {}: ", json::excerpt(layer.name));
    if (layer.kind == MapLayer::Kind::image || (!options.layers.empty() && !listed.marked)) {
      result.report.push_back(prefix + (layer.kind == MapLayer::Kind::image
                                            ? "skipped, only an image"
                                            : "skipped, not chosen"));
      continue;
    }
    const std::size_t before = bodies.size();
    const std::string taken = layer.kind == MapLayer::Kind::tiles
                                  ? finder.take_tiles(layer, listed.marked)
                                  : finder.take_objects(layer, listed.marked);
    listed.bodies = bodies.size() - before;
    if (taken.empty()) {
      result.report.push_back(prefix + (listed.marked ? "nothing solid" : "skipped, not marked"));
    } else {
      result.report.push_back(
          fmt::format("{}took {} as {}", prefix, taken, counted(listed.bodies, "body", "bodies")));
      if (layer.parallax) remarks.note("its parallax is left out");
    }
    remarks.flush(prefix, result.report);
  }
  result.scene.bodies = bodies.take();
}

void note_unmatched(const Map& map, const MapOptions& options, Report& report) {
  for (const std::string& word : options.objects) {
    const auto holds_one = [&](const Layer& layer) {
      return std::ranges::any_of(layer.objects,
                                 [&](const Object& object) { return answers_to(object, word); });
    };
    if (std::ranges::none_of(map.layers, holds_one)) {
      report.note("no object has the name or class", json::excerpt(word));
    }
  }
}

ImportedMap import_documents(const std::filesystem::path& path, const MapOptions& options,
                             Documents& documents) {
  // The shares of the whole are rough, and how many things there are to read is a guess.
  constexpr float parsed = 0.3F;
  constexpr float read = 0.5F;
  const float solid = options.pictures ? 0.8F : 1;
  Effort effort(options.progress);
  Report report;
  effort.begin(0, parsed, 0);
  const Document& file = documents.open_map(path);
  effort.begin(parsed, read, max_bodies);
  const Map map = read_map(file, documents, report, effort);
  ImportedMap result;
  result.scene.description = valid_utf8("Imported from " + path.filename().string() + ".");
  result.layers = list_layers(map, options, file.root);
  effort.begin(read, solid, count_items(map));
  add_bodies(map, options, result, effort);
  note_unmatched(map, options, report);
  effort.begin(solid, 1, count_items(map));
  if (options.pictures) add_pictures(map, result, report, effort);
  report.flush("", result.report);
  return result;
}

}  // namespace
}  // namespace shove::scene::maps

namespace shove::scene {

bool is_map(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  if (json::same_word(extension, ".tmx") || json::same_word(extension, ".tmj")) return true;
  try {
    // What is read from a pipe would be lost to the reader that follows.
    std::error_code unknown;
    return is_regular_file(path, unknown) && !json::same_word(extension, ".shove") &&
           comes_from_tiled(read_file(path));
  } catch (const Error&) {
    return false;
  }
}

ImportedMap import_map(const std::filesystem::path& path, const MapOptions& options) {
  maps::Documents documents;
  try {
    return maps::import_documents(path, options, documents);
  } catch (const json::Misread& fault) {
    throw Error(documents.describe(fault));
  }
}

}  // namespace shove::scene
