#include <algorithm>
#include <fstream>
#include <ranges>
#include <utility>

#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>
#include <shove/scene/text.hpp>

#include "scene/scratch.hpp"
#include "targets.hpp"

namespace shove::fuzz {
namespace {

void check_properties(const scene::ImportedMap& map,
                      std::span<const scene::MapProperty> properties) {
  for (const scene::MapProperty& property : properties) {
    promise(!property.object || map.objects.at(*property.object).id == property.text,
            "a reference leads to the object with its id");
    promise(scene::valid_utf8(property.text) == property.text && is_finite(property.point),
            "a property is UTF-8 and finite");
    check_properties(map, property.items);
  }
}

void check_objects(const scene::ImportedMap& map) {
  const auto is_in = [](std::optional<std::size_t> index, const auto& list) {
    return !index || *index < list.size();
  };
  promise(map.origins.size() == map.scene.bodies.size(), "each body has an origin");
  for (const scene::MapOrigin& origin : map.origins) {
    promise(is_in(origin.level, map.levels) && is_in(origin.tile, map.tiles) &&
                (!origin.object || map.objects.at(*origin.object).layer == origin.layer),
            "an origin names things that are there");
  }
  for (const scene::MapObject& object : map.objects) {
    promise(is_in(object.layer, map.layers) && map.levels.at(object.level).taken &&
                is_in(object.tile, map.tiles) && is_finite(object.pose.position),
            "an object has a place");
    if (object.shape)
      validate(BodyDef{
          .shape = *object.shape, .position = object.pose.position, .angle = object.pose.angle});
    check_properties(map, object.properties);
  }
  for (const scene::MapLevel& level : map.levels) check_properties(map, level.properties);
}

/// Every level, and whatever the map offers to make solid.
scene::MapOptions all_choices(const scene::ImportedMap& map) {
  constexpr std::size_t most = 8;
  scene::MapOptions options{.bounds = true};
  for (const scene::MapChoice& choice : map.choices | std::views::take(most)) {
    (choice.kind == scene::MapChoice::Kind::value ? options.values : options.properties)
        .push_back(choice.name);
  }
  for (const scene::MapLevel& level : map.levels | std::views::take(most)) {
    if (!level.name.empty()) options.levels.push_back(level.name);
  }
  if (!map.objects.empty()) options.objects.push_back(map.objects[0].type);
  return options;
}

std::optional<scene::ImportedMap> try_import(const std::filesystem::path& path,
                                             const scene::MapOptions& options) {
  try {
    return scene::import_map(path, options);
  } catch (const Error& error) {
    promise(std::string_view(error.what()).find(':') != std::string_view::npos,
            "a refusal names its place");
    return std::nullopt;
  }
}

void check_imported(const scene::ImportedMap& map) {
  validate(map.scene);
  if (map.scene.bodies.size() <= 50) {
    promise(scene::parse(to_json(map.scene)) == map.scene, "the scene reads back the same");
  }
  std::size_t bodies = 0;
  for (const scene::MapLayer& layer : map.layers) bodies += layer.bodies;
  promise(std::cmp_equal(bodies, std::ranges::count_if(
                                     map.origins,
                                     [](const auto& origin) { return origin.layer.has_value(); })),
          "each body comes from one layer, or from the edge");
  check_objects(map);
  for (const std::string& line : map.report) {
    promise(scene::valid_utf8(line) == line, "the report is UTF-8");
  }
  for (const scene::MapPicture& picture : map.pictures) {
    promise(picture.image < map.images.size(), "a picture has an image");
    promise(picture.opacity > 0 && picture.opacity <= 1, "opacity is in range");
    promise(std::ranges::all_of(picture.corners, is_finite), "a picture's corners are finite");
  }
}

}  // namespace

bool try_map(std::string_view bytes) {
  static const testing::Scratch folder;
  for (const char* name : {"map", "1", "2", "3"}) {
    const std::string_view part = bytes.substr(0, bytes.find('\f'));
    // Truncating a file would make some file systems write it to disk.
    remove(folder / name);
    if (!bytes.empty() || *name == 'm') std::ofstream(folder / name, std::ios::binary) << part;
    bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
  }
  static_cast<void>(scene::is_map(folder / "map"));
  const auto map = try_import(folder / "map", {.pictures = true});
  if (!map) return false;
  check_imported(*map);
  if (const auto other = try_import(folder / "map", all_choices(*map))) check_imported(*other);
  return true;
}

}  // namespace shove::fuzz
