#include <string_view>
#include <unordered_map>

#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>

#include "files/documents.hpp"
#include "world.hpp"

namespace shove::c {
namespace {

static_assert(to_c(scene::MapProperty::Type::record) == SHOVE_PROPERTY_RECORD);
static_assert(to_c(scene::MapObject::Kind::unknown) == SHOVE_OBJECT_UNKNOWN);

std::vector<std::string> texts_of(const shove_text* texts, std::uint32_t count, const char* name) {
  std::vector<std::string> all;
  for (const shove_text text : array_of(texts, count, name)) all.push_back(text_of(text, name));
  return all;
}

scene::FileReader reader_of(shove_file_reader read, void* context) {
  if (read == nullptr) return {};
  return [=](const std::filesystem::path& path) -> std::optional<std::string> {
    const std::uint8_t* bytes = nullptr;
    std::uint32_t count = 0;
    const std::u8string name = path.generic_u8string();
    if (!read(reinterpret_cast<shove_text>(name.c_str()), &bytes, &count, context))
      return std::nullopt;
    const std::span file = array_of(bytes, count, "the file's bytes");
    return std::string(file.begin(), file.end());
  };
}

scene::ImportedMap read_level(const std::filesystem::path& path, const shove_map_options& given,
                              const scene::FileReader& reader) {
  check_reserved(given, "options");
  const scene::MapOptions options{
      .layers = texts_of(given.layers, given.layer_count, "options.layers"),
      .objects = texts_of(given.objects, given.object_count, "options.objects"),
      .pictures = given.pictures,
      .properties = texts_of(given.properties, given.property_count, "options.properties"),
      .values = texts_of(given.values, given.value_count, "options.values"),
      .levels = texts_of(given.levels, given.level_count, "options.levels"),
      .bounds = given.bounds,
      .pixels = given.pixels,
      .reader = reader};
  if (scene::is_map(path, reader)) return scene::import_map(path, options);
  return {.scene = reader ? scene::load_bytes(scene::maps::read_with(reader, path), path)
                          : scene::load(path)};
}

shove_index index_of(std::optional<std::size_t> index) {
  return index ? static_cast<shove_index>(*index) : -1;
}

/// Its results point into the map and the store.
struct MapWriter {
  const scene::ImportedMap& map;
  Store& store;

  template <class Items>
  [[nodiscard]] auto all(const Items& items) const {
    return store.keep(items, *this);
  }

  shove_text operator()(const std::string& text) const { return text.c_str(); }

  shove_property operator()(const scene::MapProperty& property) const {
    return {property.name.c_str(), to_c(property.type),     property.number,
            property.text.c_str(), to_c(property.point),    index_of(property.object),
            all(property.items),   count_of(property.items)};
  }

  shove_map_object operator()(const scene::MapObject& object) const {
    return {.id = object.id.c_str(),
            .name = object.name.c_str(),
            .type = object.type.c_str(),
            .layer = map.layers.at(object.layer).name.c_str(),
            .level = index_of(object.level),
            .kind = to_c(object.kind),
            .pose = to_c(object.pose),
            .has_shape = object.shape.has_value(),
            .shape = object.shape ? to_c(*object.shape, store) : shove_shape{},
            .points = store.keep(object.points, as_c),
            .point_count = count_of(object.points),
            .text = object.text.c_str(),
            .tile = index_of(object.tile),
            .visible = object.visible,
            .properties = all(object.properties),
            .property_count = count_of(object.properties)};
  }

  shove_map_body operator()(const scene::Body& body) const {
    static const scene::MapOrigin nowhere;
    const bool from_map = !map.origins.empty();
    const scene::MapOrigin& origin =
        from_map ? map.origins.at(&body - map.scene.bodies.data()) : nowhere;
    shove_body_def def = to_c(body.def, to_c(body.def.shape, store));
    def.has_attach = false;
    return {.name = body.name.c_str(),
            .def = def,
            .label = body.label.c_str(),
            .has_color = body.color.has_value(),
            .color = body.color.value_or(0),
            .user_json = body.user.c_str(),
            .layer = origin.layer ? map.layers.at(*origin.layer).name.c_str() : "",
            .level = from_map ? index_of(origin.level) : -1,
            .object = index_of(origin.object),
            .tile = index_of(origin.tile),
            .column = origin.column,
            .row = origin.row,
            .columns = origin.columns,
            .rows = origin.rows};
  }

  shove_map_tile operator()(const scene::MapTile& tile) const {
    return {tile.tileset.c_str(), tile.id, tile.type.c_str(), all(tile.properties),
            count_of(tile.properties)};
  }

  shove_map_level operator()(const scene::MapLevel& level) const {
    return {
        level.name.c_str(),    level.world.c_str(),       level.depth, level.taken, to_c(level.box),
        all(level.properties), count_of(level.properties)};
  }

  shove_map_image operator()(const scene::MapImage& image) const {
    const std::u8string path = image.path.u8string();
    return {store.keep({path.begin(), path.end()}), image.transparent.has_value(),
            image.transparent.value_or(0)};
  }

  shove_map_picture operator()(const scene::MapPicture& picture) const {
    const auto& [top_left, top_right, bottom_right, bottom_left] = picture.corners;
    return {index_of(picture.image), to_c(picture.source), to_c(top_left), to_c(top_right),
            to_c(bottom_right),      to_c(bottom_left),    picture.opacity};
  }

  [[nodiscard]] shove_map_data whole() const {
    return {to_c(map.scene.settings), all(map.scene.bodies), count_of(map.scene.bodies),
            all(map.objects),         count_of(map.objects), all(map.tiles),
            count_of(map.tiles),      all(map.levels),       count_of(map.levels),
            all(map.images),          count_of(map.images),  all(map.pictures),
            count_of(map.pictures),   all(map.report),       count_of(map.report)};
  }
};

/// `ids` holds what was added, also if this throws.
void add_scene(const scene::Scene& level, World& world, std::vector<BodyId>& ids) {
  std::unordered_map<std::string_view, BodyId> named;
  // A sensor may be listed before the body that it is attached to.
  for (const scene::Body& body : level.bodies) {
    BodyDef def = body.def;
    def.attach.reset();
    named[body.name] = ids.emplace_back(add(world, def));
  }
  for (const scene::Body& body : level.bodies) {
    if (std::optional<Attachment> attach = body.def.attach) {
      attach->to = named.at(body.attached_to);
      world.set_attachment(named.at(body.name), attach);
    }
  }
  for (const scene::Pair& pair : level.pairs)
    world.set_pair_rule(named.at(pair.a), named.at(pair.b), pair.rule);
}

}  // namespace
}  // namespace shove::c

using namespace shove::c;

struct shove_map {
  shove_map(shove_text path, const shove_map_options* options, shove_file_reader read,
            void* context)
      : level(read_level(path_of(path), options != nullptr ? *options : shove_map_options{},
                         reader_of(read, context))),
        contents(MapWriter{level, store}.whole()) {}

  shove::scene::ImportedMap level;
  Store store;
  shove_map_data contents;
  std::vector<shove_body_id> ids;
};

shove_status shove_map_create(shove_text path, const shove_map_options* options, shove_map** map) {
  return shove_map_create_from(path, options, nullptr, nullptr, map);
}

shove_status shove_map_create_from(shove_text path, const shove_map_options* options,
                                   shove_file_reader reader, void* context, shove_map** map) {
  return create(map, path, options, reader, context);
}

shove_status shove_map_destroy(shove_map* map) {
  return guarded([&] { delete map; });
}

shove_status shove_map_contents(const shove_map* map, shove_map_data* contents) {
  return guarded([&] { give(contents, required(map, "map").contents); });
}

shove_status shove_map_add_to(shove_map* map, shove_world* world, const shove_body_id** ids,
                              uint32_t* count) {
  return guarded([&] {
    shove::World& target = engine(world);
    std::vector<shove::BodyId> added;
    try {
      add_scene(required(map, "map").level.scene, target, added);
    } catch (const shove::Error&) {
      for (const shove::BodyId id : added) target.remove(id);
      throw;
    }
    give_view(added, map->ids, ids, count);
  });
}
