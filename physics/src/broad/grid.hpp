#pragma once

#include <algorithm>
#include <cstdint>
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
/// lowest level that holds it, so a huge box does not widen the search among tiny ones. Only cells
/// that hold a box exist, so the shape of the world does not matter.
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
  /// Whole vectors may be read, past the end.
  [[nodiscard]] const float* column(Block cell, Column index) const {
    return pool_.column(cell, index);
  }

  /// The height of the cells that hold the most boxes.
  [[nodiscard]] double usual_height() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Key {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t level = 0;

    bool operator==(const Key&) const = default;
  };

  struct Cell {
    Key key;
    Block boxes;  ///< Empty marks a vacant place in the table.
  };

  struct Level {
    std::int32_t level = 0;
    std::uint32_t box_count = 0;
    Vec2 per_cell{1, 1};
    Vec2 largest{0, 0};  ///< No less than the size of any of its boxes.

    [[nodiscard]] Key key_at(Vec2 point) const {
      return {cell_of(point.x * per_cell.x), cell_of(point.y * per_cell.y), level};
    }
    void admit(const Aabb& box);
  };

  /// Rounds down, by truncating a positive number. Any order-keeping function would do.
  [[nodiscard]] static std::int32_t cell_of(float scaled) {
    constexpr double last = 1 << 29;
    return static_cast<std::int32_t>(std::min(std::max(scaled + last, 0.0), 2 * last));
  }
  [[nodiscard]] std::size_t home_of(Key key) const {
    const std::uint32_t mixed = static_cast<std::uint32_t>(key.x) * 0x9e3779b1U +
                                static_cast<std::uint32_t>(key.y) * 0xc13fa9a9U +
                                static_cast<std::uint32_t>(key.level) * 0x27d4eb2fU;
    return mixed >> shift_;
  }
  /// The key's place in the table, or the vacant place where it would go.
  [[nodiscard]] std::size_t find(Key key) const {
    std::size_t place = home_of(key);
    while (table_[place].boxes.count != 0 && table_[place].key != key) {
      place = (place + 1) & (none >> shift_);
    }
    return place;
  }
  /// Makes it if need be.
  Level& level_for(const Aabb& box);
  void write(Block boxes, std::uint32_t row, const Aabb& box);
  void enter(Key key, std::uint32_t slot, const Aabb& box);
  void leave(Key key, std::uint32_t slot);
  void vacate(std::size_t place);
  void grow_table();

  std::vector<Level> levels_;
  std::vector<Cell> table_ = std::vector<Cell>(16);  ///< Open addressing; a power of two.
  std::uint32_t shift_ = 28;                         ///< From a hash to a place.
  std::size_t cell_count_ = 0;
  BlockPool<float, 5> pool_;         ///< By Column.
  std::vector<std::uint32_t> rows_;  ///< Each slot's place in its cell.
};

}  // namespace shove::detail
