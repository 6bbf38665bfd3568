#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <shove/math.hpp>

#include "storage/block_pool.hpp"
#include "storage/buffer.hpp"

namespace shove::detail {

/// What a search found, and the memory that it works in.
struct Nearby : Slots {
  Buffer<Block> cells;
};

/// Finds boxes by place. Each lives in the cell of its lower left corner.
///
/// Cells are twice as wide as high, and come in heights of every power of four. A box lives in the
/// lowest level that holds it, so a huge box does not widen the search among tiny ones. But each
/// level costs every search some time, so boxes join the next size up if it outnumbers theirs. Only
/// cells that hold a box exist, so the shape of the world does not matter.
class Grid {
 public:
  enum Column : std::uint32_t { min_x, min_y, max_x, max_y, slot_bits };

  void insert(std::uint32_t slot, const Aabb& box);
  /// `box` is the one that it was inserted with.
  void erase(std::uint32_t slot, const Aabb& box);
  void move(std::uint32_t slot, const Aabb& from, const Aabb& to);

  /// Appends each cell whose boxes may overlap `box`.
  /// Returns the number of boxes in them.
  std::size_t list_cells(const Aabb& box, Buffer<Block>& cells) const;
  /// For a search near `box`, and a move of the slot, a little later.
  void prefetch_places(std::uint32_t slot, const Aabb& box) const;
  /// Whether its cells are too many to stay in the nearer caches.
  [[nodiscard]] bool is_large() const { return cell_count_ > 4096; }
  /// Whole vectors may be read, past the end.
  [[nodiscard]] const float* column(Block cell, Column index) const {
    return pool_.column(cell, index);
  }

  /// The height of the cells that hold the most boxes.
  [[nodiscard]] double usual_height() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The level, then the cell's row and column of `cell_bits` each. Never 0.
  using Key = std::uint64_t;
  static constexpr unsigned cell_bits = 28;
  static constexpr Key cells_across = Key{1} << cell_bits;
  static constexpr std::uint32_t level_count = 64;
  static constexpr std::size_t least_places = 16;

  struct Cell {
    Key key = 0;  ///< 0 marks a vacant place in the table.
    Block boxes;

    [[nodiscard]] std::uint32_t level() const {
      return static_cast<std::uint32_t>(key >> (2 * cell_bits));
    }
  };

  /// Where a box is: its level, and its row in its cell.
  class Seat {
   public:
    Seat() = default;
    Seat(std::uint32_t level, std::uint32_t row) : packed_(row * level_count + level) {}
    [[nodiscard]] std::uint32_t level() const { return packed_ % level_count; }
    [[nodiscard]] std::uint32_t row() const { return packed_ / level_count; }

   private:
    std::uint32_t packed_ = 0;
  };

  struct Level {
    std::uint32_t index = 0;
    std::uint32_t box_count = 0;
    Vec2 per_cell{1, 1};
    Vec2 largest{0, 0};  ///< No less than the size of any of its boxes.

    [[nodiscard]] Key key_at(Vec2 point) const {
      return (index * cells_across + cell_of(point.y * per_cell.y)) * cells_across +
             cell_of(point.x * per_cell.x);
    }
    void admit(const Aabb& box);
  };

  /// Rounds down, by truncating a positive number. Any order-keeping function would do.
  [[nodiscard]] static Key cell_of(float scaled) {
    constexpr double middle = cells_across / 2.0;
    return static_cast<std::int32_t>(std::min(std::max(scaled + middle, 0.0), 2 * middle - 1));
  }
  [[nodiscard]] std::size_t home_of(Key key) const {
    // Four cells of a row stay together, since a search wants them together.
    return static_cast<std::size_t>(((key / 4 * 0x9e3779b97f4a7c15ULL >> shift_) & ~Key{3}) +
                                    key % 4);
  }
  /// The key's place in the table, or the vacant place where it would go.
  [[nodiscard]] std::size_t find(Key key) const {
    std::size_t place = home_of(key);
    // One test for both ends of the search, since which it will be cannot be predicted.
    while (std::min(table_[place].key, table_[place].key ^ key) != 0) [[unlikely]] {
      place = (place + 1) & (table_.size() - 1);
    }
    return place;
  }
  [[nodiscard]] bool is_outnumbered(std::uint32_t level) const {
    return sizes_[level] <= sizes_[level + 1];
  }
  /// Makes it if need be.
  Level& level_at(std::uint32_t index);
  Level& choose_level(const Aabb& box);
  void write(Block boxes, std::uint32_t row, const Aabb& box);
  void enter(std::uint32_t slot, const Aabb& box);
  void leave(std::uint32_t slot, const Aabb& box);
  void vacate(std::size_t place);
  /// Moves up the boxes that were placed before their size was outnumbered.
  void raise_outnumbered();
  /// Fits the table to the cells in use.
  void rebuild();

  std::vector<Level> levels_;
  std::array<std::uint32_t, level_count> sizes_{};  ///< How many boxes need each level.
  Array<Cell> table_ = Array<Cell>(least_places);   ///< Open addressing; a power of two.
  std::uint32_t shift_ = 60;                        ///< From a hash to a place.
  std::size_t cell_count_ = 0;
  BlockPool<float, 5> pool_;  ///< By Column.
  std::vector<Seat> seats_;   ///< By slot.
  // Empty between rebuilds; kept so that a step allocates nothing.
  std::vector<std::pair<std::uint32_t, Aabb>> strays_;
  std::vector<Cell> cells_in_transit_;
};

}  // namespace shove::detail
