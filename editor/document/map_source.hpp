#pragma once

#include <string>
#include <vector>

#include <shove/scene/map.hpp>

namespace shove::editor {

/// The Tiled map that a scene's bodies came from, and what was taken from it.
struct MapSource {
  std::string path;
  scene::MapOptions options;
  std::vector<scene::MapLayer> layers;
  std::vector<std::string> report;
  std::vector<scene::Body> bodies;  ///< As imported.
  std::vector<std::string> names;   ///< Of `bodies` in the scene, where a name may have been taken.
};

[[nodiscard]] MapSource source_of(std::string path, scene::MapOptions options,
                                  const scene::ImportedMap& map);

/// Exchanges the bodies of `before` for those of `after`, and sets the latter's names. A body that
/// both have is left alone, and so is any that the user has added or changed.
void exchange_map(scene::Scene& scene, const MapSource& before, MapSource& after);

}  // namespace shove::editor
