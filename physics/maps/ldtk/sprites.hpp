#pragma once

#include "ldtk/definitions.hpp"

namespace shove::scene::maps {

/// Adds to Map::sprites what LDtk draws, if pictures are asked for. Places are on the screen. Each
/// function throws Misread.
class SpritePlacer {
 public:
  SpritePlacer(const Document& project, Map& map, const Definitions& definitions,
               const Reading& reading)
      : project_(project), map_(map), definitions_(definitions), reading_(reading) {}

  void add_background(const Value& level, const Extent& area);
  /// One of `gridTiles` or `autoLayerTiles`. What lies outside `clip` is cut off.
  void add_tile(const Value& tile, const Tileset& tileset, DVec2 offset, const Extent& clip,
                double opacity);
  void add_entity(const Value& entity, const EntityDefinition& definition, const Extent& area,
                  DVec2 pivot, double opacity);

 private:
  /// A rectangle of an image, and how strongly to draw it.
  struct Brush {
    const Image* image = nullptr;
    Extent source;
    double opacity = 1;
  };

  [[nodiscard]] bool has_room() const;
  [[nodiscard]] bool has_image(const Tileset& tileset) const;
  /// `flips` is -1 for an axis that is mirrored.
  void stretch(const Brush& brush, const Extent& target, const Extent& clip, DVec2 flips = {1, 1});
  /// At its own size, with one copy's corner at `anchor`.
  void repeat(const Brush& brush, const Extent& area, DVec2 anchor);
  void slice(const Brush& brush, const Extent& area, const std::array<double, 4>& borders);

  const Document& project_;
  Map& map_;
  const Definitions& definitions_;
  const Reading& reading_;
  std::size_t tried_ = 0;
};

}  // namespace shove::scene::maps
