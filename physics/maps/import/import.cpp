#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/text.hpp>

#include "format/file_type.hpp"
#include "import/choices.hpp"
#include "import/edge.hpp"
#include "import/objects.hpp"
#include "import/pictures.hpp"
#include "import/rules.hpp"
#include "import/solids.hpp"
#include "ldtk/read_project.hpp"
#include "tiled/read_map.hpp"

namespace shove::scene::maps {
namespace {

std::size_t count_objects(const Layer& layer) {
  std::size_t objects = 0;
  for (const LayerPart& part : layer.parts) objects += part.objects.size();
  return objects;
}

/// How often a pass over the whole map calls Effort::advance.
std::size_t count_items(const Map& map) {
  std::size_t items = 0;
  for (const Layer& layer : map.layers) {
    items += count_objects(layer);
    for (const LayerPart& part : layer.parts) {
      for (const Chunk& chunk : part.chunks) items += chunk.height;
    }
  }
  return items;
}

/// Empty if nothing was taken.
std::string in_words(const Taken& taken, std::size_t objects) {
  if (taken.objects > 0) {
    return (taken.objects < objects ? fmt::format("{} of ", taken.objects) : "") +
           counted(objects, "object", "objects");
  }
  std::string cells =
      taken.whole_cells > 0 ? counted(taken.whole_cells, "whole cell", "whole cells") : "";
  if (taken.shaped_tiles == 0) return cells;
  return cells + (cells.empty() ? "" : " and ") + "the shapes of " +
         counted(taken.shaped_tiles, "tile", "tiles");
}

/// Returns what became of the layer, in words.
std::string add_bodies(const Layer& layer, const LayerRule& rule, std::size_t first_object,
                       SolidSink& sink, ImportedMap& result, const Reading& reading,
                       Report& remarks) {
  if (layer.kind == MapLayer::Kind::image) return "skipped, only an image";
  if (!rule.is_read) return "skipped, not chosen";
  const std::size_t before = sink.bodies.size();
  Taken taken;
  for (const LayerPart& part : layer.parts) {
    SolidFinder finder(layer, part, {result.layers.size() - 1, part.level}, sink, remarks,
                       reading.effort);
    finder.take_tiles(rule.all_solid, taken);
    finder.take_objects(rule.all_solid, reading.options.objects, first_object, taken);
    first_object += part.objects.size();
  }
  for (const TileUse& use : rule.uses) {
    if (layer.values == nullptr || rule.takes(*use.tile)) continue;
    remarks.note("left out the values", excerpt(name_of_value(layer, *use.tile, use.id)));
  }
  const std::size_t bodies = result.layers.back().bodies = sink.bodies.size() - before;
  if (bodies == 0) return rule.marked ? "nothing solid" : "skipped, not marked";
  if (layer.parallax) remarks.note("its parallax is left out");
  return fmt::format("took {} as {}", in_words(taken, count_objects(layer)),
                     counted(bodies, "body", "bodies"));
}

void add_layers(const Map& map, std::span<const LayerRule> rules, SolidSink& sink,
                ImportedMap& result, const Reading& reading) {
  std::size_t objects = 0;
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    const Layer& layer = map.layers[i];
    result.layers.push_back({std::string(layer.name), layer.kind, layer.depth, rules[i].marked});
    if (layer.kind == MapLayer::Kind::group) continue;
    const std::string prefix = fmt::format("layer {}: ", excerpt(layer.name));
    Report remarks;
    result.report.push_back(prefix +
                            add_bodies(layer, rules[i], objects, sink, result, reading, remarks));
    remarks.flush(prefix, result.report);
    objects += count_objects(layer);
  }
}

void note_unmatched(const Map& map, const MapOptions& options, Report& report) {
  for (const std::string& word : options.objects) {
    const auto holds_one = [&](const LayerPart& part) {
      return std::ranges::any_of(part.objects,
                                 [&](const Object& object) { return answers_to(object, word); });
    };
    if (std::ranges::none_of(map.layers, [&](const Layer& layer) {
          return std::ranges::any_of(layer.parts, holds_one);
        })) {
      report.note("no object has the name or class", excerpt(word));
    }
  }
}

Map read_either_format(const Document& file, const Reading& reading) {
  if (document_type(file.root) == ldtk_project) return read_ldtk_project(file, reading);
  if (!reading.options.levels.empty())
    throw Misread(file.root, "a Tiled map has no levels to pick from; only LDtk's have");
  return read_tiled_map(file, reading);
}

ImportedMap import_documents(const std::filesystem::path& path, const MapOptions& options,
                             Documents& documents) {
  // The shares of the whole are rough, and how many things there are to read is a guess.
  constexpr float parsed = 0.3F;
  constexpr float read = 0.5F;
  const float solid = options.pictures ? 0.7F : 0.85F;
  const float listed = options.pictures ? 0.8F : 1;
  Effort effort(options.progress);
  Report report;
  Report warnings;
  PropertySorter properties(options.properties, report);
  const Reading reading{options, documents, properties, report, effort};
  effort.begin(0, parsed, 0);
  const Document& file = documents.open_map(path);
  effort.begin(parsed, read, max_bodies);
  Map map = read_either_format(file, reading);
  const std::vector<LayerRule> rules = apply_options(map, options);

  ImportedMap result;
  result.scene.description = valid_utf8("Imported from " + path.filename().string() + ".");
  effort.begin(read, solid, count_items(map));
  SolidSink sink{.cutter = PieceCutter(effort, map.grid.tile_height())};
  add_layers(map, rules, sink, result, reading);
  if (options.bounds) result.scene.settings.bounds = close_edge(map, sink.bodies);
  sink.bodies.hand_over(map, result);
  note_unmatched(map, options, report);
  properties.warn_of_unused(warnings);
  result.choices = list_choices(map, rules, properties, warnings);
  if (!options.bounds && !result.origins.empty()) warn_of_open_edge(map, result, warnings);

  effort.begin(solid, listed, count_items(map));
  add_objects(map, sink, result, warnings, effort);
  effort.begin(listed, 1, count_items(map));
  if (options.pictures) add_pictures(map, result, report, effort);
  report.flush("", result.report);
  warnings.flush("warning: ", result.report);
  return result;
}

}  // namespace
}  // namespace shove::scene::maps

namespace shove::scene {

bool is_map(const std::filesystem::path& path, const FileReader& reader) {
  const std::string extension = path.extension().string();
  const auto ends_in = [&](const char* ending) { return json::same_word(extension, ending); };
  if (std::ranges::any_of(std::array{".tmx", ".tmj", ".ldtk", ".ldtkl"}, ends_in)) return true;
  try {
    // What is read from a pipe would be lost to the reader that follows.
    std::error_code unknown;
    return (reader || is_regular_file(path, unknown)) && !ends_in(".shove") &&
           comes_from_map_editor(maps::read_with(reader, path));
  } catch (const Error&) {
    return false;
  }
}

ImportedMap import_map(const std::filesystem::path& path, const MapOptions& options) {
  maps::Documents documents(options.reader);
  try {
    return maps::import_documents(path, options, documents);
  } catch (const json::Misread& fault) {
    throw Error(documents.describe(fault));
  }
}

}  // namespace shove::scene
