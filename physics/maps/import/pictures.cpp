#include "import/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "model/image_size.hpp"
#include "model/placement.hpp"

namespace shove::scene::maps {
namespace {

class PictureLister {
 public:
  PictureLister(const Map& map, ImportedMap& result, Report& report, Effort& effort)
      : map_(map), result_(result), report_(report), effort_(effort) {}

  void add_layers() {
    measure_cells();
    for (const Layer& layer : map_.layers) add_layer(layer, layer.parts[0]);
  }

  void add_sprites() {
    to_world_ = map_.grid.to_world();
    for (const Sprite& sprite : map_.sprites) {
      if (!has_room()) break;
      add(known(*sprite.image).index, sprite.source.low, sprite.source.size(), sprite.to_screen,
          sprite.opacity, {});
    }
    hand_over();
  }

 private:
  using Order = std::pair<double, double>;
  struct Waiting {
    Order order;
    std::size_t turn = 0;  ///< Breaks ties.
    MapPicture picture;
  };
  struct KnownImage {
    std::size_t index = 0;
    DVec2 size{0, 0};
  };

  void add_layer(const Layer& layer, const LayerPart& part) {
    if (!part.visible || layer.opacity <= 0) return;
    if (member(*part.source, "tintcolor") != nullptr || member(*part.source, "mode") != nullptr) {
      report_.note("tints and blend modes are not drawn", excerpt(layer.name));
    }
    to_world_ = part.to_world();
    for (const Chunk& chunk : part.chunks) add_chunk(chunk, *part.table, layer.opacity);
    for (const Object& object : part.objects) {
      effort_.advance();
      if (!object.visible || object.tile.tileset == nullptr) continue;
      add_tile(object.tile, place_tile_object(object, map_.grid), layer.opacity * object.opacity,
               {layer.drawn_by_height ? map_.grid.projection()(object.position).y : 0, 0});
    }
    if (layer.kind == MapLayer::Kind::image) add_image_layer(layer, part.offset);
    hand_over();
  }

  void hand_over() {
    std::ranges::sort(waiting_, {},
                      [](const Waiting& one) { return std::pair(one.order, one.turn); });
    for (const Waiting& waiting : waiting_) result_.pictures.push_back(waiting.picture);
    waiting_.clear();
  }

  /// Finds the part of the screen that the tile layers cover, over which an image repeats.
  void measure_cells() {
    for (const Layer& layer : map_.layers) {
      for (const Chunk& chunk : layer.parts[0].chunks) {
        for (const int x : {0, chunk.width - 1}) {
          for (const int y : {0, chunk.height - 1}) {
            const DVec2 anchor = map_.grid.anchor({chunk.first.x + x, chunk.first.y + y});
            cells_.add(anchor);
            cells_.add(anchor + DVec2{map_.grid.cell.x, -map_.grid.cell.y});
          }
        }
      }
    }
  }

  const KnownImage& known(const Image& image) {
    const auto [found, is_new] = images_.try_emplace(&image);
    if (!is_new) return found->second;
    const MapImage file{image.named_in->resolve(image.source), image.transparent};
    const auto [listed, is_unlisted] =
        listed_.emplace(std::pair(file.path.native(), file.transparent), result_.images.size());
    if (is_unlisted) result_.images.push_back(file);
    found->second = {listed->second, size_of(image)};
    return found->second;
  }

  void note_unsized(const Image& image) {
    report_.note("images of unknown size are not drawn", excerpt(image.source));
  }

  bool has_room() {
    if (++tried_ == max_map_pictures + 1) {
      report_.note(fmt::format("only the first {} pictures are drawn", max_map_pictures));
    }
    return tried_ <= max_map_pictures;
  }

  void add(std::size_t image, DVec2 corner, DVec2 size, const Affine& to_screen, double opacity,
           Order order) {
    MapPicture picture{image, {}, {}, static_cast<float>(std::clamp(opacity, 0.0, 1.0))};
    const auto in_range = [](DVec2 v) { return shove::detail::largest(v) <= max_magnitude; };
    if (picture.opacity <= 0 || !in_range(corner) || !in_range(corner + size)) return;
    picture.source = {Vec2(corner), Vec2(corner + size)};
    const std::array<DVec2, 4> corners{{{0, 0}, {size.x, 0}, size, {0, size.y}}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const DVec2 point = to_world_(to_screen(corners[i]));
      if (!in_range(point)) return report_.note("pictures that are out of range are not drawn");
      picture.corners[i] = point;
    }
    waiting_.push_back({order, waiting_.size(), picture});
  }

  void add_tile(const PlacedTile& tile, const Affine& to_screen, double opacity, Order order) {
    if (!has_room()) return;
    const Tileset& tileset = *tile.tileset;
    const DVec2 size = size_of(tile, map_.grid);
    if (tile.tile != nullptr && !tile.tile->image.source.empty()) {
      return add(known(tile.tile->image).index, tile.tile->corner, size, to_screen, opacity, order);
    }
    if (tileset.image.source.empty() || (tileset.count && tile.id >= *tileset.count)) return;
    const KnownImage& sheet = known(tileset.image);
    const DVec2 pitch = size + std::max(tileset.spacing, 0.0);
    const double fitting = (sheet.size.x - tileset.margin + tileset.spacing) / pitch.x;
    const double columns = std::floor(tileset.columns >= 1 ? tileset.columns : fitting);
    if (columns < 1) return note_unsized(tileset.image);
    const DVec2 place{std::fmod(tile.id, columns), std::floor(tile.id / columns)};
    add(sheet.index, tileset.margin + place * pitch, size, to_screen, opacity, order);
  }

  void add_chunk(const Chunk& chunk, const TilesetTable& table, double opacity) {
    const Grid& grid = map_.grid;
    const bool by_rows =
        grid.orientation == Orientation::orthogonal || grid.orientation == Orientation::oblique;
    for (int row = 0; row < chunk.height && tried_ <= max_map_pictures; ++row) {
      effort_.advance();
      for_each_cell(chunk, row, [&](Cell cell, std::uint32_t gid) {
        if (tried_ > max_map_pictures) return;
        const PlacedTile tile = table.find(gid, *chunk.source);
        const DVec2 anchor = grid.anchor(cell);
        const Order order = by_rows ? Order(map_.drawn_upward ? -cell.y : cell.y,
                                            map_.drawn_leftward ? -cell.x : cell.x)
                                    : Order(anchor.y, anchor.x);
        add_tile(tile, Affine::shift(anchor) * place_in_cell(tile, grid), opacity, order);
      });
    }
  }

  void add_image_layer(const Layer& layer, DVec2 offset) {
    if (layer.image.source.empty()) return;
    const auto [index, size] = known(layer.image);
    if (size.x < 1 || size.y < 1) return note_unsized(layer.image);
    DVec2 first{0, 0};
    DVec2 count{1, 1};
    for (const int axis : {0, 1}) {
      if (!(axis == 0 ? layer.repeats_x : layer.repeats_y) || !cells_.has_area()) continue;
      first[axis] = std::floor((cells_.low[axis] - offset[axis]) / size[axis]);
      count[axis] =
          std::max(1.0, std::ceil((cells_.high[axis] - offset[axis]) / size[axis]) - first[axis]);
    }
    for (std::int64_t y = 0; static_cast<double>(y) < count.y; ++y) {
      for (std::int64_t x = 0; static_cast<double>(x) < count.x; ++x) {
        if (!has_room()) return;
        add(index, {0, 0}, size, Affine::shift((first + DVec2(x, y)) * size), layer.opacity, {});
      }
    }
  }

  const Map& map_;
  ImportedMap& result_;
  Report& report_;
  Effort& effort_;
  Extent cells_;
  Affine to_world_;
  std::vector<Waiting> waiting_;  ///< Those of one layer.
  std::size_t tried_ = 0;
  std::unordered_map<const Image*, KnownImage> images_;
  std::map<std::pair<std::filesystem::path::string_type, std::optional<std::uint32_t>>, std::size_t>
      listed_;
};

}  // namespace

void add_pictures(const Map& map, ImportedMap& result, Report& report, Effort& effort) {
  PictureLister lister(map, result, report, effort);
  map.from_ldtk ? lister.add_sprites() : lister.add_layers();
}

}  // namespace shove::scene::maps
