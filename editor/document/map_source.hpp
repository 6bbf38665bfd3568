#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shove/scene/map.hpp>

namespace shove::editor {

/// The map that a scene's bodies came from, and what was taken from it.
struct MapSource {
  std::string path;
  scene::MapOptions options;
  std::vector<scene::MapLayer> layers;
  std::vector<std::string> report;
  std::vector<scene::Body> bodies;  ///< As imported.
  std::vector<std::string> names;   ///< Of `bodies` in the scene, where a name may have been taken.
  std::vector<scene::MapOrigin> origins;  ///< Of `bodies`.
  std::optional<Aabb> bounds;
  std::vector<scene::MapLevel> levels;
  std::vector<scene::MapChoice> choices;
  std::vector<scene::MapTile> tiles;
  std::vector<scene::MapObject> objects;
  std::vector<Aabb> object_boxes;
  std::vector<bool> has_body;  ///< For each of `objects`.

  /// Null for a body that the map did not give.
  [[nodiscard]] const scene::MapOrigin* origin_of(const std::string& name) const;
};

[[nodiscard]] MapSource source_of(std::string path, scene::MapOptions options,
                                  const scene::ImportedMap& map);

/// Exchanges the bodies of `before` for those of `after`, and sets the latter's names. A body that
/// both have is left alone, and so is any that the user has added or changed. So are the bounds,
/// unless the two differ in them. One that the map has changed keeps its script and expectations.
void exchange_map(scene::Scene& scene, const MapSource& before, MapSource& after);

}  // namespace shove::editor
