#include "document/map_source.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <shove/geometry.hpp>

#include "debug/vectors.hpp"
#include "document/edits.hpp"

namespace shove::editor {

const scene::MapOrigin* MapSource::origin_of(const std::string& name) const {
  const auto found = std::ranges::find(names, name);
  return found != names.end() ? &origins.at(found - names.begin()) : nullptr;
}

MapSource source_of(std::string path, scene::MapOptions options, const scene::ImportedMap& map) {
  MapSource source{.path = std::move(path),
                   .options = std::move(options),
                   .layers = map.layers,
                   .report = map.report,
                   .bodies = map.scene.bodies,
                   .origins = map.origins,
                   .bounds = map.scene.settings.bounds,
                   .levels = map.levels,
                   .choices = map.choices,
                   .tiles = map.tiles,
                   .objects = map.objects,
                   .has_body = std::vector<bool>(map.objects.size())};
  for (const scene::Body& body : source.bodies) source.names.push_back(body.name);
  for (const scene::MapOrigin& origin : map.origins) {
    if (origin.object) source.has_body[*origin.object] = true;
  }
  for (const scene::MapObject& object : map.objects) {
    Aabb box{object.pose.position, object.pose.position};
    if (object.shape) box = merged(box, bounding_box(*object.shape, object.pose));
    for (const Vec2 point : object.points) box = merged(box, {point, point});
    source.object_boxes.push_back(box);
  }
  return source;
}

void exchange_map(scene::Scene& scene, const MapSource& before, MapSource& after) {
  if (before.bounds != after.bounds) scene.settings.bounds = after.bounds;
  std::unordered_map<std::string_view, std::size_t> leaving;
  for (std::size_t index = 0; index < before.bodies.size(); ++index)
    leaving[before.bodies[index].name] = index;

  std::unordered_map<std::string_view, scene::Body*> present;
  for (scene::Body& body : scene.bodies) present[body.name] = &body;
  // Null if the user has changed or removed it.
  const auto as_imported = [&](std::size_t index) -> scene::Body* {
    const auto body = present.find(before.names[index]);
    const bool same = body != present.end() &&
                      scene::difference(before.bodies[index], *body->second).fields.empty();
    return same ? body->second : nullptr;
  };

  std::vector<scene::Body> arriving;
  std::vector<std::size_t> arriving_indices;
  for (std::size_t index = 0; index < after.bodies.size(); ++index) {
    const scene::Body& body = after.bodies[index];
    const auto old = leaving.find(body.name);
    const bool known = old != leaving.end();
    const bool same = known && before.bodies[old->second] == body;
    scene::Body* changing = known && !same && !body.def.attach ? as_imported(old->second) : nullptr;
    if (changing) scene::apply(scene::difference(*changing, body), *changing);
    if (same || changing) {
      after.names[index] = before.names[old->second];
      leaving.erase(old);
    } else {
      arriving.push_back(body);
      arriving_indices.push_back(index);
    }
  }

  std::vector<std::string> untouched;
  for (const auto& [name, index] : leaving) {
    if (as_imported(index)) untouched.push_back(before.names[index]);
  }
  remove_bodies(scene, 0, untouched);
  const std::vector<std::string> names = add_copies(scene, 0, std::move(arriving));
  for (std::size_t n = 0; n < names.size(); ++n) after.names[arriving_indices[n]] = names[n];
}

}  // namespace shove::editor
