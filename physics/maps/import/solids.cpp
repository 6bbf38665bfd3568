#include "import/solids.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "format/fields.hpp"
#include "model/placement.hpp"
#include "shapes/cell_blocks.hpp"
#include "tiled/read_object.hpp"

namespace shove::scene::maps {
namespace {

const Properties& properties_of(const PlacedTile& tile) {
  static const Properties none;
  return tile.tile != nullptr ? tile.tile->properties : none;
}

std::string mention_tile(const PlacedTile& tile) {
  return fmt::format("tile {} of {}", tile.id, json::excerpt(tile.tileset->name));
}

const char* why_no_pieces(const Object& object) {
  if (object.form == Object::Form::point) return "skipped points";
  if (object.form == Object::Form::text) return "skipped text";
  if (object.form == Object::Form::unknown) return "skipped shapes of an unknown kind";
  return "skipped shapes with no area";
}

}  // namespace

Body SolidFinder::model_of(const Properties& properties, const Value& source) {
  constexpr std::size_t model_cost = 50;
  Body model = traits_.body_with(properties, report_);
  effort_.spend(model_cost + model.label.size() + model.user.size(), source);
  return model;
}

void SolidFinder::note_missing(const PlacedTile& tile) {
  const Tileset& tileset = *tile.tileset;
  if (tile.tile == nullptr && tileset.count && tile.id >= *tileset.count &&
      lacking_.insert(&tileset).second) {
    report_.note("tiles that their tileset lacks count as plain ones, such as", mention_tile(tile));
  }
}

std::vector<SolidFinder::Solid> SolidFinder::own_shapes(const PlacedTile& tile,
                                                        const Affine& to_world, const Layer& layer,
                                                        const Properties& of_object) {
  std::vector<Solid> solids;
  if (tile.tile == nullptr) return solids;
  if (tile.tile->animated) {
    report_.note("left out the frames of animated tiles", mention_tile(tile));
  }
  std::optional<std::size_t> plain;  // The shapes with no traits of their own belong together.
  for (const Object& shape : tile.tile->shapes) {
    if (shape.gid != 0) {
      constexpr std::size_t note_cost = 200;
      effort_.spend(note_cost, *shape.source);
      report_.note("skipped tiles that are used as a tile's shape", mention_tile(tile));
      continue;
    }
    Pieces pieces = cutter_.cut(shape, to_world * place_on_tile(shape, tile, map_.grid));
    const bool is_plain = shape.properties.traits.empty();
    if (pieces.empty()) {
      report_.note(why_no_pieces(shape), "in " + mention_tile(tile));
    } else if (is_plain && plain) {
      std::ranges::move(pieces, std::back_inserter(solids[*plain].pieces));
    } else {
      if (is_plain) plain = solids.size();
      const Properties all =
          layer.properties.under(tile.tile->properties).under(shape.properties).under(of_object);
      solids.push_back({model_of(all, *shape.source), std::move(pieces)});
    }
  }
  return solids;
}

/// Many tilesets give a wall one rectangle of the tile's own size.
bool SolidFinder::fills_cell(const std::vector<Solid>& shapes) const {
  if (map_.grid.orientation != Orientation::orthogonal || shapes.size() != 1 ||
      shapes[0].pieces.size() != 1) {
    return false;
  }
  const Piece& piece = shapes[0].pieces[0];
  const Vec2 size(map_.grid.cell / map_.grid.cell.y);
  return piece.shape == ConvexShape(Box{size}) && piece.angle == 0 &&
         shove::detail::largest(piece.position - map_.grid.cell / map_.grid.cell.y / 2.0) <
             min_size;
}

SolidFinder::Stamp SolidFinder::stamp_of(const PlacedTile& tile, const Layer& layer, bool marked,
                                         CellKinds& kinds) {
  constexpr std::size_t stamp_cost = 500;
  effort_.spend(stamp_cost, *layer.source);
  const Grid& grid = map_.grid;
  std::vector<Solid> shapes =
      own_shapes(tile, grid.to_world() * place_in_cell(tile, grid), layer, {});
  if (shapes.empty() ? !marked && properties_of(tile).solid != true : !fills_cell(shapes)) {
    return {std::move(shapes)};
  }
  Body model = shapes.empty() ? model_of(layer.properties.under(properties_of(tile)), *layer.source)
                              : std::move(shapes[0].model);
  const auto [kind, is_new] =
      kinds.by_text.emplace(body_text(model), static_cast<int>(kinds.models.size()));
  if (is_new) kinds.models.push_back(std::move(model));
  return {{}, kind->second};
}

void SolidFinder::add_cells(const Layer& layer, const Body& model, Cell first, DVec2 count) {
  const Grid& grid = map_.grid;
  const Affine to_world = grid.to_world() * Affine::shift(layer.offset);
  Pieces pieces;
  if (grid.is_lattice()) {
    add_rectangle(count, to_world * grid.lattice() * Affine::shift(DVec2(first.x, first.y)),
                  pieces);
  } else {
    add_convex(grid.staggered_outline(), to_world * Affine::shift(grid.anchor(first)), pieces);
  }
  if (pieces.empty()) throw Misread(*layer.source, "the map's cells have no area");
  bodies_.add(model, pieces, {0, 0}, layer.name, *layer.source);
}

std::string SolidFinder::take_tiles(const Layer& layer, bool marked) {
  constexpr std::size_t row_cost = 40;
  constexpr std::size_t lookup_cost = 8;
  const Grid& grid = map_.grid;
  // By tile and flips. All the tiles that their tilesets say nothing about share the stamp at 0.
  std::unordered_map<std::uint32_t, Stamp> stamps;
  CellKinds kinds;
  CellMerger merger;
  std::size_t whole = 0;
  std::size_t shaped = 0;
  std::uint32_t last_gid = 0;
  const Stamp* stamp = nullptr;
  for (const Chunk& chunk : layer.chunks) {
    const auto take_cell = [&](Cell cell, std::uint32_t gid) {
      if (std::exchange(last_gid, gid) != gid) {
        effort_.spend(lookup_cost, *layer.source);
        const PlacedTile tile = map_.table.find(gid, *chunk.source);
        note_missing(tile);
        const auto [known, is_new] = stamps.try_emplace(tile.tile != nullptr ? gid : 0);
        if (is_new) known->second = stamp_of(tile, layer, marked, kinds);
        stamp = &known->second;
      }
      for (const Solid& solid : stamp->shapes) {
        bodies_.add(solid.model, solid.pieces, grid.to_world()(grid.anchor(cell) + layer.offset),
                    layer.name, *layer.source);
      }
      shaped += stamp->shapes.empty() ? 0 : 1;
      if (stamp->cell_kind < 0) return;
      ++whole;
      const Body& model = kinds.models[stamp->cell_kind];
      if (!grid.is_lattice() || is_one_thing(model)) return add_cells(layer, model, cell, {1, 1});
      if (merger.add(cell, stamp->cell_kind)) effort_.spend(row_cost, *layer.source);
    };
    for (int row = 0; row < chunk.height; ++row) {
      for_each_cell(chunk, row, take_cell);
      effort_.advance();
    }
  }
  for (const CellBlock& block : merger.take_blocks()) {
    add_cells(layer, kinds.models[block.kind], block.first, DVec2(block.width, block.height));
  }
  std::string cells = whole > 0 ? counted(whole, "whole cell", "whole cells") : "";
  if (shaped == 0) return cells;
  return cells + (whole > 0 ? " and " : "") + "the shapes of " + counted(shaped, "tile", "tiles");
}

std::vector<SolidFinder::Solid> SolidFinder::solids_of(const Object& object, const Layer& layer,
                                                       bool marked) {
  const Affine to_world = map_.grid.to_world() * Affine::shift(layer.offset);
  const PlacedTile& tile = object.tile;
  const Properties own = properties_of(tile).under(object.properties);
  Pieces pieces;
  if (tile.tileset != nullptr) {
    note_missing(tile);
    const Affine placed = to_world * place_tile_object(object, map_.grid);
    std::vector<Solid> shapes = own_shapes(tile, placed, layer, object.properties);
    if (!shapes.empty() || (!marked && own.solid != true)) return shapes;
    add_rectangle(size_of(tile, map_.grid), placed, pieces);
  } else if (marked) {
    pieces = cutter_.cut(object, to_world * place_shape(object, map_.grid));
  } else {
    if (own.solid == true)
      report_.note("skipped solid shapes, as the layer is not marked", mention(object));
    return {};
  }
  if (pieces.empty()) {
    report_.note(why_no_pieces(object), mention(object));
    return {};
  }
  return {{model_of(layer.properties.under(own), *object.source), std::move(pieces)}};
}

std::string SolidFinder::take_objects(const Layer& layer, bool marked) {
  std::size_t taken = 0;
  for (const Object& object : layer.objects) {
    effort_.advance();
    const auto answers = [&](const std::string& word) { return answers_to(object, word); };
    const std::string_view name = !object.name.empty() ? object.name : object.type;
    if (!wanted_objects_.empty() && std::ranges::none_of(wanted_objects_, answers)) {
      report_.note("skipped objects that were not chosen",
                   name.empty() ? mention(object) : json::excerpt(name));
      continue;
    }
    const std::vector<Solid> solids = solids_of(object, layer, marked);
    for (const Solid& solid : solids) {
      bodies_.add(solid.model, solid.pieces, {0, 0}, name.empty() ? layer.name : name,
                  *object.source);
    }
    taken += solids.empty() ? 0 : 1;
  }
  if (taken == 0) return {};
  return (taken < layer.objects.size() ? fmt::format("{} of ", taken) : "") +
         counted(layer.objects.size(), "object", "objects");
}

}  // namespace shove::scene::maps
