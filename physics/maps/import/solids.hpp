#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "files/effort.hpp"
#include "import/bodies.hpp"
#include "model/map.hpp"
#include "shapes/pieces.hpp"

namespace shove::scene::maps {

/// Decides what is solid in each layer, and makes its bodies.
class SolidFinder {
 public:
  /// With no `wanted_objects`, all are wanted. Remarks go to `report`.
  SolidFinder(const Map& map, std::span<const std::string> wanted_objects, BodyList& bodies,
              Report& report, Effort& effort)
      : map_(map),
        wanted_objects_(wanted_objects),
        bodies_(bodies),
        report_(report),
        effort_(effort),
        cutter_(effort) {}

  /// Returns what it took, in words; empty if nothing.
  std::string take_tiles(const Layer& layer, bool marked);
  std::string take_objects(const Layer& layer, bool marked);

 private:
  /// Pieces that share their body fields.
  struct Solid {
    Body model;
    Pieces pieces;
  };
  /// What one gid puts into each cell that holds it.
  struct Stamp {
    std::vector<Solid> shapes;  ///< For a cell whose anchor is at (0, 0).
    int cell_kind = -1;         ///< Or else the whole cell, as this entry of CellKinds.
  };
  /// The different bodies that a layer's whole cells make.
  struct CellKinds {
    std::vector<Body> models;
    std::map<std::string, int> by_text;
  };

  Body model_of(const Properties& properties, const Value& source);
  std::vector<Solid> own_shapes(const PlacedTile& tile, const Affine& to_world, const Layer& layer,
                                const Properties& of_object);
  Stamp stamp_of(const PlacedTile& tile, const Layer& layer, bool marked, CellKinds& kinds);
  [[nodiscard]] bool fills_cell(const std::vector<Solid>& shapes) const;
  void add_cells(const Layer& layer, const Body& model, Cell first, DVec2 count);
  std::vector<Solid> solids_of(const Object& object, const Layer& layer, bool marked);
  void note_missing(const PlacedTile& tile);

  const Map& map_;
  std::span<const std::string> wanted_objects_;
  BodyList& bodies_;
  Report& report_;
  Effort& effort_;
  PieceCutter cutter_;
  TraitReader traits_;
  std::unordered_set<const Tileset*> lacking_;  ///< Those whose missing tiles have been reported.
};

/// Whether `word` is the object's name or class.
[[nodiscard]] inline bool answers_to(const Object& object, std::string_view word) {
  return object.name == word || object.type == word;
}

}  // namespace shove::scene::maps
