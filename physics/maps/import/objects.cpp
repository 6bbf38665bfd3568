#include "import/objects.hpp"

#include "import/edge.hpp"
#include "import/typed_properties.hpp"
#include "model/placement.hpp"

namespace shove::scene::maps {
namespace {

/// Where an object stands.
struct Stance {
  Pose pose;
  Affine to_pose;  ///< From the object's own pixels, or its tile's, to the frame of `pose`.
  Affine to_world;
};

Stance stance_of(const Object& object, const LayerPart& part) {
  const bool is_tile = object.tile.tileset != nullptr;
  const auto place = [&](const Object& which) {
    return is_tile ? place_tile_object(which, part.grid) : place_shape(which, part.grid);
  };
  const bool has_box = object.form != Object::Form::point && object.form != Object::Form::polygon &&
                       object.form != Object::Form::polyline;
  const DVec2 centre = is_tile   ? size_of(object.tile, part.grid) / 2.0
                       : has_box ? object.size / 2.0
                                 : DVec2{0, 0};
  const Affine to_world = part.to_world() * place(object);
  Affine upright = part.grid.to_world() * place({.size = object.size, .tile = object.tile});
  upright.origin = -upright.along(centre);
  // Tiled turns from its x towards its y.
  const double angle = part.grid.pixels ? object.rotation + 0 : 0 - object.rotation;
  return {{to_floats(to_world(centre)), static_cast<float>(angle)}, upright, to_world};
}

std::optional<Shape> as_one_shape(const Pieces& pieces, Pose pose) {
  if (pieces.empty() || pieces.size() > max_compound_parts) return std::nullopt;
  Shape shape = Compound{};
  if (pieces.size() == 1 && pieces[0].angle == 0 &&
      detail::largest(pieces[0].position) < min_size) {
    shape = std::visit([](const auto& convex) { return Shape(convex); }, pieces[0].shape);
  } else {
    for (const Piece& piece : pieces)
      std::get<Compound>(shape).parts.push_back(
          {piece.shape, {to_floats(piece.position), piece.angle}});
  }
  try {
    shove::validate(BodyDef{.shape = shape, .position = pose.position, .angle = pose.angle});
  } catch (const Error&) {
    return std::nullopt;
  }
  return shape;
}

class ObjectLister {
 public:
  ObjectLister(const Map& map, SolidSink& sink, Report& warnings, Effort& effort)
      : map_(map), sink_(sink), warnings_(warnings), effort_(effort), typer_(map, effort) {}

  MapLevel level(const Level& level) {
    MapLevel listed{std::string(level.name), std::string(level.world), level.depth, level.taken,
                    box_of(level, map_)};
    const Affine cells = map_.grid.to_world() *
                         Affine::shift(level.edge.empty() ? DVec2{0, 0} : level.edge[0]) *
                         map_.grid.lattice();
    within_limit([&] { listed.properties = typer_.typed(level.properties, cells, *level.source); });
    return listed;
  }

  MapObject object(const Object& object, std::size_t layer, const LayerPart& part) {
    effort_.advance();
    const Stance stance = stance_of(object, part);
    MapObject listed{.layer = layer, .level = part.level, .pose = stance.pose};
    listed.tile = sink_.tiles.index_of(object.tile);
    listed.kind = listed.tile ? MapObject::Kind::rectangle : object.form;
    listed.visible = object.visible && part.visible;
    within_limit([&] {
      const Value& source = *object.source;
      listed.id = copy(object.id, source);
      listed.name = copy(object.name, source);
      listed.type = copy(object.type, source);
      if (listed.kind == MapObject::Kind::text) listed.text = copy(object.text, source);
      listed.properties = typer_.typed(properties_of(object.tile).under(object.properties).merged(),
                                       part.to_world() * part.grid.lattice(), source);
      add_geometry(object, stance, part.grid, listed);
    });
    return listed;
  }

  MapTile tile(const PlacedTile& tile) {
    MapTile listed{.id = tile.id};
    within_limit([&] {
      listed.tileset = copy(tile.tileset->name, *map_.source);
      if (tile.tile != nullptr) listed.type = copy(tile.tile->type, *map_.source);
      listed.properties = typer_.typed(properties_of(tile).merged(), {}, *map_.source);
    });
    return listed;
  }

 private:
  /// Templates let a small file ask for any amount of memory.
  template <class Work>
  void within_limit(Work work) {
    if (over_limit_) return;
    try {
      work();
    } catch (const Misread&) {
      over_limit_ = true;
      warnings_.note("over the limit on work: the last objects have only their places");
    }
  }

  std::string copy(std::string_view text, const Value& source) {
    effort_.spend(2 * text.size(), source);
    return std::string(text);
  }

  void add_geometry(const Object& object, const Stance& stance, const Grid& grid,
                    MapObject& listed) {
    constexpr std::size_t point_cost = 16;
    Pieces pieces;
    if (listed.tile || listed.kind == MapObject::Kind::text) {
      add_rectangle(listed.tile ? size_of(object.tile, grid) : object.size, stance.to_pose, pieces);
    } else if (listed.kind != MapObject::Kind::polyline ||
               object.points->size() <= max_compound_parts + 1) {
      pieces = sink_.cutter.cut(object, stance.to_pose);
    }
    listed.shape = as_one_shape(pieces, stance.pose);
    if (listed.kind != MapObject::Kind::polygon && listed.kind != MapObject::Kind::polyline) return;
    effort_.spend(point_cost * object.points->size(), *object.source);
    for (const DVec2 point : *object.points)
      listed.points.push_back(to_floats(stance.to_world(point)));
  }

  const Map& map_;
  SolidSink& sink_;
  Report& warnings_;
  Effort& effort_;
  PropertyTyper typer_;
  bool over_limit_ = false;
};

}  // namespace

void add_objects(const Map& map, SolidSink& sink, ImportedMap& result, Report& warnings,
                 Effort& effort) {
  effort.renew();
  ObjectLister lister(map, sink, warnings, effort);
  for (const Level& level : map.levels) result.levels.push_back(lister.level(level));
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    for (const LayerPart& part : map.layers[layer].parts) {
      for (const Object& object : part.objects)
        result.objects.push_back(lister.object(object, layer, part));
    }
  }
  for (const PlacedTile& tile : sink.tiles.tiles()) result.tiles.push_back(lister.tile(tile));
}

}  // namespace shove::scene::maps
