#include "import/solids.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "format/fields.hpp"
#include "model/placement.hpp"

namespace shove::scene::maps {
namespace {

std::string mention_tile(const PlacedTile& tile) {
  return fmt::format("tile {} of {}", tile.id, excerpt(tile.tileset->name));
}

/// Such as `object 12 "door"`.
std::string mention(const Object& object) {
  constexpr std::size_t longest_id = 10;
  const bool numbered = !object.id.empty() && object.id.size() <= longest_id &&
                        object.id.find_first_not_of("0123456789") == std::string_view::npos;
  const std::string which = numbered ? fmt::format("object {}", object.id)
                                     : fmt::format("the object on line {}", object.source->line);
  return object.name.empty() ? which : which + ' ' + excerpt(object.name);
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
  Body model = sink_.traits.body_with(properties, report_);
  effort_.spend(model_cost + model.label.size() + model.user.size(), source);
  return model;
}

void SolidFinder::note_missing(const PlacedTile& tile) {
  const Tileset& tileset = *tile.tileset;
  if (tile.tile == nullptr && tileset.count && tile.id >= *tileset.count &&
      sink_.lacking.insert(&tileset).second) {
    report_.note("tiles that their tileset lacks count as plain ones, such as", mention_tile(tile));
  }
}

std::vector<SolidFinder::Solid> SolidFinder::own_shapes(const PlacedTile& tile,
                                                        const Affine& to_world,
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
    Pieces pieces = sink_.cutter.cut(shape, to_world * place_on_tile(shape, tile, part_.grid));
    const bool is_plain = shape.properties.traits.empty();
    if (pieces.empty()) {
      report_.note(why_no_pieces(shape), "in " + mention_tile(tile));
    } else if (is_plain && plain) {
      std::ranges::move(pieces, std::back_inserter(solids[*plain].pieces));
    } else {
      if (is_plain) plain = solids.size();
      const Properties all =
          layer_.properties.under(tile.tile->properties).under(shape.properties).under(of_object);
      solids.push_back({model_of(all, *shape.source), std::move(pieces)});
    }
  }
  return solids;
}

/// Many tilesets give a wall one rectangle of the tile's own size.
bool SolidFinder::fills_cell(const std::vector<Solid>& shapes) const {
  if (part_.grid.orientation != Orientation::orthogonal || shapes.size() != 1 ||
      shapes[0].pieces.size() != 1) {
    return false;
  }
  const Piece& piece = shapes[0].pieces[0];
  const Grid& grid = part_.grid;
  const DVec2 size = grid.pixels ? grid.cell : grid.cell / grid.cell.y;
  const DVec2 middle = grid.to_world().along({grid.cell.x / 2, -grid.cell.y / 2});
  return piece.shape == ConvexShape(Box{Vec2(size)}) && piece.angle == 0 &&
         shove::detail::largest(piece.position - middle) < min_size * grid.tile_height();
}

SolidFinder::Stamp SolidFinder::stamp_of(const PlacedTile& tile, bool all_solid) {
  constexpr std::size_t stamp_cost = 500;
  effort_.spend(stamp_cost, *part_.source);
  const Grid& grid = part_.grid;
  std::vector<Solid> shapes = own_shapes(tile, grid.to_world() * place_in_cell(tile, grid), {});
  if (shapes.empty() ? !all_solid && properties_of(tile).solid != true : !fills_cell(shapes)) {
    return {std::move(shapes)};
  }
  Body model = shapes.empty()
                   ? model_of(layer_.properties.under(properties_of(tile)), *part_.source)
                   : std::move(shapes[0].model);
  // IntGrid values stay apart, so that a game can tell water from walls.
  const auto [kind, is_new] =
      cell_kinds_.emplace(std::pair(body_text(model), layer_.values != nullptr ? tile.id : 0),
                          static_cast<int>(cell_models_.size()));
  if (is_new) cell_models_.push_back(std::move(model));
  return {{}, kind->second};
}

MapOrigin SolidFinder::origin_of(const CellBlock& block) {
  return {origin_.layer, origin_.level,
          std::nullopt,  sink_.tiles.index_of(part_.table->look_up(block.gid)),
          block.first.x, block.first.y,
          block.width,   block.height};
}

void SolidFinder::add_cells(const CellBlock& block) {
  const Grid& grid = part_.grid;
  Pieces pieces;
  if (grid.is_lattice()) {
    add_rectangle(
        DVec2(block.width, block.height),
        part_.to_world() * grid.lattice() * Affine::shift(DVec2(block.first.x, block.first.y)),
        pieces);
  } else {
    add_convex(grid.staggered_outline(), part_.to_world() * Affine::shift(grid.anchor(block.first)),
               pieces);
  }
  if (pieces.empty()) throw Misread(*part_.source, "the map's cells have no area");
  sink_.bodies.add(cell_models_[block.kind], pieces, {0, 0}, layer_.name, *part_.source,
                   origin_of(block));
}

void SolidFinder::take_tiles(bool all_solid, Taken& taken) {
  constexpr std::size_t row_cost = 40;
  constexpr std::size_t lookup_cost = 8;
  const Grid& grid = part_.grid;
  // By tile and flips. All the tiles that their tilesets say nothing about share the stamp at 0.
  std::unordered_map<std::uint32_t, Stamp> stamps;
  CellMerger merger;
  std::uint32_t last_gid = 0;
  const Stamp* stamp = nullptr;
  for (const Chunk& chunk : part_.chunks) {
    const auto take_cell = [&](Cell cell, std::uint32_t gid) {
      if (std::exchange(last_gid, gid) != gid) {
        effort_.spend(lookup_cost, *part_.source);
        const PlacedTile tile = part_.table->find(gid, *chunk.source);
        note_missing(tile);
        const auto [known, is_new] = stamps.try_emplace(tile.tile != nullptr ? gid : 0);
        if (is_new) known->second = stamp_of(tile, all_solid);
        stamp = &known->second;
      }
      const CellBlock block{cell, 1, 1, stamp->cell_kind, gid & ~flip_bits};
      for (const Solid& solid : stamp->shapes) {
        sink_.bodies.add(solid.model, solid.pieces,
                         grid.to_world()(grid.anchor(cell) + part_.offset), layer_.name,
                         *part_.source, origin_of(block));
      }
      taken.shaped_tiles += stamp->shapes.empty() ? 0 : 1;
      if (block.kind < 0) return;
      ++taken.whole_cells;
      if (!grid.is_lattice() || is_one_thing(cell_models_[block.kind])) return add_cells(block);
      if (merger.add(block)) effort_.spend(row_cost, *part_.source);
    };
    for (int row = 0; row < chunk.height; ++row) {
      for_each_cell(chunk, row, take_cell);
      effort_.advance();
    }
  }
  for (const CellBlock& block : merger.take_blocks()) add_cells(block);
}

std::vector<SolidFinder::Solid> SolidFinder::solids_of(const Object& object, bool all_solid) {
  const PlacedTile& tile = object.tile;
  const Properties own = properties_of(tile).under(object.properties);
  Pieces pieces;
  if (tile.tileset != nullptr) {
    note_missing(tile);
    const Affine placed = part_.to_world() * place_tile_object(object, part_.grid);
    std::vector<Solid> shapes = own_shapes(tile, placed, object.properties);
    if (!shapes.empty() || (!all_solid && own.solid != true)) return shapes;
    add_rectangle(size_of(tile, part_.grid), placed, pieces);
  } else if (all_solid) {
    pieces = sink_.cutter.cut(object, part_.to_world() * place_shape(object, part_.grid));
  } else {
    if (own.solid == true)
      report_.note("skipped solid shapes, as the layer is not marked", mention(object));
    return {};
  }
  if (pieces.empty()) {
    report_.note(why_no_pieces(object), mention(object));
    return {};
  }
  return {{model_of(layer_.properties.under(own), *object.source), std::move(pieces)}};
}

void SolidFinder::take_objects(bool all_solid, std::span<const std::string> wanted,
                               std::size_t first_index, Taken& taken) {
  for (std::size_t i = 0; i < part_.objects.size(); ++i) {
    const Object& object = part_.objects[i];
    effort_.advance();
    const auto answers = [&](const std::string& word) { return answers_to(object, word); };
    const std::string_view name = !object.name.empty() ? object.name : object.type;
    if (!wanted.empty() && std::ranges::none_of(wanted, answers)) {
      report_.note("skipped objects that were not chosen",
                   name.empty() ? mention(object) : excerpt(name));
      continue;
    }
    const std::vector<Solid> solids = solids_of(object, all_solid);
    for (const Solid& solid : solids) {
      sink_.bodies.add(
          solid.model, solid.pieces, {0, 0}, name.empty() ? layer_.name : name, *object.source,
          {origin_.layer, origin_.level, first_index + i, sink_.tiles.index_of(object.tile)});
    }
    taken.objects += solids.empty() ? 0 : 1;
  }
}

}  // namespace shove::scene::maps
