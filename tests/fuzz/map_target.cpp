#include <algorithm>
#include <fstream>

#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>

#include "json/text.hpp"
#include "scene/scratch.hpp"
#include "targets.hpp"

namespace shove::fuzz {
namespace {

void check_imported(const scene::ImportedMap& map) {
  validate(map.scene);
  if (map.scene.bodies.size() <= 50) {
    promise(scene::parse(to_json(map.scene)) == map.scene, "the scene reads back the same");
  }
  std::size_t bodies = 0;
  for (const scene::MapLayer& layer : map.layers) bodies += layer.bodies;
  promise(bodies == map.scene.bodies.size(), "each body comes from one layer");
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
  scene::ImportedMap map;
  try {
    map = scene::import_map(folder / "map", {.pictures = true});
  } catch (const Error& error) {
    promise(std::string_view(error.what()).find(':') != std::string_view::npos,
            "a refusal names its place");
    return false;
  }
  check_imported(map);
  return true;
}

}  // namespace shove::fuzz
