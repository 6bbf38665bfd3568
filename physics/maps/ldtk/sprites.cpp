#include "ldtk/sprites.hpp"

#include <algorithm>
#include <cmath>

#include <shove/scene/limits.hpp>

#include "ldtk/fields.hpp"

namespace shove::scene::maps {

/// One more than the limit is placed, so that the report speaks of it.
bool SpritePlacer::has_room() const {
  return reading_.options.pictures && map_.sprites.size() <= max_map_pictures &&
         tried_ <= 2 * max_map_pictures;
}

bool SpritePlacer::has_image(const Tileset& tileset) const {
  if (!tileset.image.source.empty()) return true;
  reading_.report.note("tilesets with no image file, such as LDtk's own icons, are not drawn",
                       excerpt(tileset.name));
  return false;
}

void SpritePlacer::stretch(const Brush& brush, const Extent& target, const Extent& clip,
                           DVec2 flips) {
  ++tried_;
  const Extent shown = target.within(clip);
  if (!shown.has_area() || !brush.source.has_area()) return;
  const DVec2 scale = flips * target.size() / brush.source.size();
  const DVec2 source_centre = (brush.source.low + brush.source.high) / 2.0;
  const DVec2 target_centre = (target.low + target.high) / 2.0;
  Extent source;
  for (const DVec2 corner : {shown.low, shown.high})
    source.add(source_centre + (corner - target_centre) / scale);
  if (!source.has_area()) return;
  const DVec2 first_pixel = target_centre + (source.low - source_centre) * scale;
  map_.sprites.push_back(
      {brush.image, source, Affine::shift(first_pixel) * Affine::scale(scale), brush.opacity});
}

void SpritePlacer::repeat(const Brush& brush, const Extent& area, DVec2 anchor) {
  const DVec2 size = brush.source.size();
  if (size.x < 1 || size.y < 1 || !area.has_area()) return;
  const DVec2 before = (area.low - anchor) / size;
  const DVec2 first = anchor + DVec2{std::floor(before.x), std::floor(before.y)} * size;
  const DVec2 count = (area.high - first) / size;
  for (std::int64_t y = 0; static_cast<double>(y) < count.y && has_room(); ++y) {
    ++tried_;
    for (std::int64_t x = 0; static_cast<double>(x) < count.x && has_room(); ++x)
      stretch(brush, Extent::from(first + DVec2(x, y) * size, size), area);
  }
}

void SpritePlacer::slice(const Brush& brush, const Extent& area,
                         const std::array<double, 4>& borders) {
  const auto [top, right, bottom, left] = borders;
  const auto ninth = [near = DVec2{left, top}, far = DVec2{right, bottom}](const Extent& whole,
                                                                           int x, int y) {
    const std::array cuts{whole.low, whole.low + near, whole.high - far, whole.high};
    return Extent{{cuts[x].x, cuts[y].y}, {cuts[x + 1].x, cuts[y + 1].y}};
  };
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const Extent target = ninth(area, x, y);
      repeat({brush.image, ninth(brush.source, x, y), brush.opacity}, target, target.low);
    }
  }
}

void SpritePlacer::add_background(const Value& level, const Extent& area) {
  const Value* placing = has_room() ? member(level, "__bgPos") : nullptr;
  if (placing == nullptr || text_member(level, "bgRelPath").empty()) return;
  const std::vector<double> crop = numbers_in(required_member(*placing, "cropRect"), 4);
  const DVec2 size{crop[2], crop[3]};
  const Brush brush{
      &map_.backgrounds.emplace_back(Image{&project_, text_member(level, "bgRelPath")}),
      Extent::from({crop[0], crop[1]}, size)};
  const DVec2 corner = area.low + pair_member(*placing, "topLeftPx");
  if (json::same_word(text_member(level, "bgPos"), "Repeat")) return repeat(brush, area, corner);
  stretch(brush, Extent::from(corner, size * pair_member(*placing, "scale")), area);
}

void SpritePlacer::add_tile(const Value& tile, const Tileset& tileset, DVec2 offset,
                            const Extent& clip, double opacity) {
  if (!has_room() || !has_image(tileset)) return;
  const Value* flips = member(tile, "f");
  const std::uint64_t bits = flips != nullptr ? json::as_unsigned(*flips, 3) : 0;
  stretch({&tileset.image, Extent::from(pair_member(tile, "src"), tileset.tile_size),
           opacity * number_member(tile, "a", 1)},
          Extent::from(offset + pair_member(tile, "px"), tileset.tile_size), clip,
          {(bits & 1U) != 0 ? -1 : 1, (bits & 2U) != 0 ? -1 : 1});
}

void SpritePlacer::add_entity(const Value& entity, const EntityDefinition& definition,
                              const Extent& area, DVec2 pivot, double opacity) {
  using Fit = EntityDefinition::Fit;
  const Value* tile = has_room() ? member(entity, "__tile") : nullptr;
  if (tile == nullptr) return;
  const Tileset& tileset = *definitions_.tileset(&required_member(*tile, "tilesetUid"))->tileset;
  if (!has_image(tileset)) return;
  Brush brush{&tileset.image,
              Extent::from(vector_member(*tile, "x", "y"), vector_member(*tile, "w", "h")),
              opacity * definition.tile_opacity};
  if (const Value* before_1_0 = member(*tile, "srcRect")) {
    const std::vector<double> rect = numbers_in(*before_1_0, 4);
    brush.source = Extent::from({rect[0], rect[1]}, {rect[2], rect[3]});
  }
  DVec2 size = brush.source.size();
  if (size.x < 1 || size.y < 1) return;
  if (definition.fit == Fit::repeat) return repeat(brush, area, area.low);
  if (definition.fit == Fit::nine_slice) return slice(brush, area, definition.borders);
  const DVec2 filling = area.size() / size;
  if (definition.fit == Fit::stretch) size = area.size();
  if (definition.fit == Fit::fit_inside) size *= std::min(filling.x, filling.y);
  if (definition.fit == Fit::cover) size *= std::max(filling.x, filling.y);
  const Extent target = Extent::from(area.low + pivot * (area.size() - size), size);
  stretch(brush, target, definition.fit == Fit::uncropped ? target : area);
}

}  // namespace shove::scene::maps
