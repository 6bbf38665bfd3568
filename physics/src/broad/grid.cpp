#include "broad/grid.hpp"

#include <bit>
#include <cmath>

namespace shove::detail {
namespace {

constexpr std::int32_t unit_level = 32;
/// The cells of a level with fewer boxes are in the cache anyway.
constexpr std::uint32_t always_cached = 256;

/// The least n for which the box is no taller than 4^n, nor more than twice as wide, plus
/// `unit_level`.
std::uint32_t level_of(const Aabb& box) {
  const float size = std::max(box.max.y - box.min.y, (box.max.x - box.min.x) / 2);
  const auto exponent = static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(size) >> 23U) - 126;
  return unit_level + ((std::clamp(exponent, -60, 60) + 1) >> 1);
}

}  // namespace

inline void Grid::Level::admit(const Aabb& box) {
  const Vec2 size = (box.max - box.min) * 1.000001F;  // The difference may have rounded down.
  largest = {std::max(largest.x, size.x), std::max(largest.y, size.y)};
}

inline Grid::Level& Grid::level_for(const Aabb& box) {
  const std::uint32_t wanted = level_of(box);
  for (Level& level : levels_) {
    if (level.level == wanted) return level;
  }
  return levels_.emplace_back() = {
             wanted, 0,
             Vec2(0.5F, 1) * std::ldexp(1.0F, 2 * (unit_level - static_cast<int>(wanted)))};
}

inline void Grid::write(Block boxes, std::uint32_t row, const Aabb& box) {
  pool_.column(boxes, min_x)[row] = box.min.x;
  pool_.column(boxes, min_y)[row] = box.min.y;
  pool_.column(boxes, max_x)[row] = box.max.x;
  pool_.column(boxes, max_y)[row] = box.max.y;
}

void Grid::enter(Key key, std::uint32_t slot, const Aabb& box) {
  if (cell_count_ * 3 >= table_.size()) grow_table();
  Cell& cell = table_[find(key)];
  if (cell.boxes.count == 0) {
    cell.key = key;
    ++cell_count_;
  }
  const std::uint32_t row = rows_[slot] = cell.boxes.count;
  pool_.append(cell.boxes);
  write(cell.boxes, row, box);
  pool_.column(cell.boxes, slot_bits)[row] = std::bit_cast<float>(slot);
}

void Grid::leave(Key key, std::uint32_t slot) {
  const std::size_t place = find(key);
  Block& boxes = table_[place].boxes;
  const std::uint32_t row = rows_[slot];
  --boxes.count;
  for (const Column index : {min_x, min_y, max_x, max_y, slot_bits}) {
    float* column = pool_.column(boxes, index);
    column[row] = column[boxes.count];
  }
  rows_[std::bit_cast<std::uint32_t>(pool_.column(boxes, slot_bits)[row])] = row;
  if (boxes.count == 0) vacate(place);
}

void Grid::insert(std::uint32_t slot, const Aabb& box) {
  if (rows_.size() <= slot) rows_.resize(slot + 1);
  Level& level = level_for(box);
  level.admit(box);
  ++level.box_count;
  enter(level.key_at(box.min), slot, box);
}

void Grid::erase(std::uint32_t slot, const Aabb& box) {
  Level& level = level_for(box);
  leave(level.key_at(box.min), slot);
  if (--level.box_count == 0) levels_.erase(levels_.begin() + (&level - levels_.data()));
}

void Grid::move(std::uint32_t slot, const Aabb& from, const Aabb& to) {
  Level& level = level_for(from);
  if (level.level != level_of(to)) {
    erase(slot, from);
    insert(slot, to);
    return;
  }
  level.admit(to);
  const Key old_key = level.key_at(from.min);
  const Key key = level.key_at(to.min);
  if (key == old_key) {
    write(table_[find(key)].boxes, rows_[slot], to);
  } else {
    leave(old_key, slot);
    enter(key, slot, to);
  }
}

void Grid::prefetch_cells(const Aabb& box) const {
  for (const Level& level : levels_) {
    if (level.box_count < always_cached) continue;
    const Key low = level.key_at(box.min - level.largest);
    for (const Key key : {low, low + 2, low + cells_across, low + cells_across + 2})
      prefetch(&table_[home_of(key)]);
  }
}

std::size_t Grid::list_cells(const Aabb& box, Buffer<Block>& cells) const {
  std::size_t boxes = 0;
  for (const Level& level : levels_) {
    const Key low = level.key_at(box.min - level.largest);
    const Key high = level.key_at(box.max);
    const Key columns = (high - low) % cells_across + 1;
    const Key covered = columns * ((high - low) / cells_across + 1);
    const std::size_t before = cells.size();
    cells.resize(before + std::min<Key>(covered, table_.size()));
    Block* next = &cells[before];
    const auto add = [&](Block cell) {
      for (const Column index : {min_x, max_x, slot_bits}) prefetch(pool_.column(cell, index));
      *next = cell;
      next += cell.count != 0 ? 1 : 0;
      boxes += cell.count;
    };
    if (covered > table_.size()) [[unlikely]] {
      for (const Cell& cell : table_) {
        if (cell.key / cells_across / cells_across == level.level) add(cell.boxes);
      }
    } else {
      for (Key row = low; row <= high; row += cells_across) {
        for (Key key = row; key < row + columns; ++key) add(table_[find(key)].boxes);
      }
    }
    cells.resize(next - cells.data());
  }
  return boxes;
}

void Grid::vacate(std::size_t place) {
  pool_.release(table_[place].boxes);
  table_[place].key = 0;
  --cell_count_;
  // Later entries that probed past this place move back, so that no search stops short of them.
  const std::size_t mask = table_.size() - 1;
  for (std::size_t next = (place + 1) & mask; table_[next].boxes.count != 0;
       next = (next + 1) & mask) {
    if (((next - home_of(table_[next].key)) & mask) >= ((next - place) & mask)) {
      std::swap(table_[place], table_[next]);
      place = next;
    }
  }
}

void Grid::grow_table() {
  Array<Cell> old(table_.size() * 2);
  old.swap(table_);
  --shift_;
  for (const Cell& cell : old) {
    if (cell.boxes.count != 0) table_[find(cell.key)] = cell;
  }
}

double Grid::usual_height() const {
  return levels_.empty() ? max_magnitude
                         : 1 / std::ranges::max(levels_, {}, &Level::box_count).per_cell.y;
}

std::size_t Grid::bytes() const {
  return table_.size() * sizeof(Cell) + pool_.bytes() + rows_.size() * sizeof(std::uint32_t);
}

}  // namespace shove::detail
