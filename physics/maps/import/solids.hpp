#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "import/bodies.hpp"
#include "import/tile_list.hpp"
#include "import/traits.hpp"
#include "model/map.hpp"
#include "shapes/cell_blocks.hpp"
#include "shapes/pieces.hpp"

namespace shove::scene::maps {

/// What the layers of a map add their bodies to.
struct SolidSink {
  BodyList bodies;
  TileList tiles;
  PieceCutter cutter;
  TraitReader traits;
  std::unordered_set<const Tileset*> lacking;  ///< Those whose missing tiles have been reported.
};

/// How many things of a layer gave bodies.
struct Taken {
  std::size_t whole_cells = 0;
  std::size_t shaped_tiles = 0;
  std::size_t objects = 0;
};

/// Makes the bodies of one part of a layer. Remarks go to `report`.
class SolidFinder {
 public:
  /// `origin` names the layer and the level.
  SolidFinder(const Layer& layer, const LayerPart& part, const MapOrigin& origin, SolidSink& sink,
              Report& report, Effort& effort)
      : layer_(layer),
        part_(part),
        origin_(origin),
        sink_(sink),
        report_(report),
        effort_(effort) {}

  /// If `all_solid`, so is each tile that does not say so itself.
  void take_tiles(bool all_solid, Taken& taken);
  /// With no `wanted` names, all are wanted. `first_index` is that of the part's first object.
  void take_objects(bool all_solid, std::span<const std::string> wanted, std::size_t first_index,
                    Taken& taken);

 private:
  /// Pieces that share their body fields.
  struct Solid {
    Body model;
    Pieces pieces;
  };
  /// What one gid puts into each cell that holds it.
  struct Stamp {
    std::vector<Solid> shapes;  ///< For a cell whose anchor is at (0, 0).
    int cell_kind = -1;         ///< Or else the whole cell, as this entry of `cell_models_`.
  };

  Body model_of(const Properties& properties, const Value& source);
  std::vector<Solid> own_shapes(const PlacedTile& tile, const Affine& to_world,
                                const Properties& of_object);
  Stamp stamp_of(const PlacedTile& tile, bool all_solid);
  [[nodiscard]] bool fills_cell(const std::vector<Solid>& shapes) const;
  MapOrigin origin_of(const CellBlock& block);
  void add_cells(const CellBlock& block);
  std::vector<Solid> solids_of(const Object& object, bool all_solid);
  void note_missing(const PlacedTile& tile);

  const Layer& layer_;
  const LayerPart& part_;
  MapOrigin origin_;
  SolidSink& sink_;
  Report& report_;
  Effort& effort_;
  std::vector<Body> cell_models_;  ///< The different bodies that whole cells make.
  std::map<std::pair<std::string, std::uint32_t>, int> cell_kinds_;  ///< By text and IntGrid value.
};

/// Whether `word` is the object's name or class.
[[nodiscard]] inline bool answers_to(const Object& object, std::string_view word) {
  return object.name == word || object.type == word;
}

}  // namespace shove::scene::maps
