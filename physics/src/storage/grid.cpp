#include "storage/grid.hpp"

#include <bit>
#include <cmath>
#include <iterator>

namespace shove::detail {
namespace {

constexpr std::int32_t unit_level = 32;
/// The cells of a level with fewer boxes are in the cache anyway.
constexpr std::uint32_t always_cached = 256;
/// A cell with this many boxes takes in no smaller ones.
constexpr std::uint32_t full_cell = 96;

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

inline Grid::Level& Grid::level_at(std::uint32_t index) {
  for (Level& level : levels_) {
    if (level.index == index) return level;
  }
  return levels_.emplace_back() = {
             index, 0,
             Vec2(0.5F, 1) * std::ldexp(1.0F, 2 * (unit_level - static_cast<int>(index)))};
}

inline Grid::Level& Grid::choose_level(const Aabb& box) {
  const std::uint32_t own = level_of(box);
  if (is_outnumbered(own)) {
    Level& above = level_at(own + 1);
    if (table_[find(above.key_at(box.min))].boxes.count < full_cell) return above;
  }
  return level_at(own);
}

inline void Grid::write(Block boxes, std::uint32_t row, const Aabb& box) {
  pool_.column(boxes, min_x)[row] = box.min.x;
  pool_.column(boxes, min_y)[row] = box.min.y;
  pool_.column(boxes, max_x)[row] = box.max.x;
  pool_.column(boxes, max_y)[row] = box.max.y;
}

void Grid::enter(std::uint32_t slot, const Aabb& box) {
  Level& level = choose_level(box);
  level.admit(box);
  ++level.box_count;
  const Key key = level.key_at(box.min);
  Cell& cell = table_[find(key)];
  if (cell.boxes.count == 0) {
    cell.key = key;
    ++cell_count_;
  }
  const std::uint32_t row = cell.boxes.count;
  seats_[slot] = Seat(level.index, row);
  pool_.append(cell.boxes);
  write(cell.boxes, row, box);
  pool_.column(cell.boxes, slot_bits)[row] = std::bit_cast<float>(slot);
}

void Grid::leave(std::uint32_t slot, const Aabb& box) {
  const Seat seat = seats_[slot];
  Level& level = level_at(seat.level());
  const std::size_t place = find(level.key_at(box.min));
  Block& boxes = table_[place].boxes;
  --boxes.count;
  for (const Column index : {min_x, min_y, max_x, max_y, slot_bits}) {
    float* column = pool_.column(boxes, index);
    column[seat.row()] = column[boxes.count];
  }
  seats_[std::bit_cast<std::uint32_t>(pool_.column(boxes, slot_bits)[seat.row()])] = seat;
  if (boxes.count == 0) vacate(place);
  if (--level.box_count == 0) levels_.erase(levels_.begin() + (&level - levels_.data()));
}

void Grid::insert(std::uint32_t slot, const Aabb& box) {
  if (seats_.size() <= slot) seats_.resize(slot + 1);
  if (cell_count_ * 3 >= table_.size() || cell_count_ * 16 + least_places < table_.size())
    rebuild();
  ++sizes_[level_of(box)];
  enter(slot, box);
}

void Grid::erase(std::uint32_t slot, const Aabb& box) {
  --sizes_[level_of(box)];
  leave(slot, box);
}

void Grid::move(std::uint32_t slot, const Aabb& from, const Aabb& to) {
  const Seat seat = seats_[slot];
  Level& level = level_at(seat.level());
  const Key key = level.key_at(to.min);
  if (key == level.key_at(from.min) && level_of(to) == level_of(from)) {
    level.admit(to);
    write(table_[find(key)].boxes, seat.row(), to);
  } else {
    erase(slot, from);
    insert(slot, to);
  }
}

void Grid::prefetch_places(std::uint32_t slot, const Aabb& box) const {
  prefetch(&seats_[slot]);
  for (const Level& level : levels_) {
    if (level.box_count < always_cached) continue;
    const Key low = level.key_at(box.min - level.largest);
    const Key high = level.key_at(box.max);
    const Key across = (high - low) % cells_across;
    for (const Key row : {low, low + cells_across, high - across}) {
      prefetch(&table_[home_of(row)]);
      prefetch(&table_[home_of(row + across)].boxes.capacity);
    }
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
    cells.resize(before + static_cast<std::size_t>(std::min<Key>(covered, table_.size())));
    Block* next = &cells[before];
    const auto add = [&](Block cell) {
      for (const Column index : {min_x, max_x, slot_bits}) prefetch(pool_.column(cell, index));
      *next = cell;
      next += cell.count != 0 ? 1 : 0;
      boxes += cell.count;
    };
    if (covered > table_.size()) [[unlikely]] {
      for (const Cell& cell : table_) {
        if (cell.level() == level.index) add(cell.boxes);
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

void Grid::raise_outnumbered() {
  for (const Cell& cell : table_) {
    if (cell.boxes.count == 0 || !is_outnumbered(cell.level())) continue;
    for (std::uint32_t row = 0; row < cell.boxes.count; ++row) {
      const auto at = [&](Column index) { return column(cell.boxes, index)[row]; };
      const Aabb box{{at(min_x), at(min_y)}, {at(max_x), at(max_y)}};
      if (level_of(box) == cell.level())
        strays_.emplace_back(std::bit_cast<std::uint32_t>(at(slot_bits)), box);
    }
  }
  // Each old cell gives rise to one new one at most, so the table has room.
  for (const auto& [slot, box] : strays_) {
    leave(slot, box);
    enter(slot, box);
  }
  strays_.clear();
}

void Grid::rebuild() {
  raise_outnumbered();
  cells_in_transit_.reserve(cell_count_);
  std::ranges::copy_if(table_, std::back_inserter(cells_in_transit_),
                       [](const Cell& cell) { return cell.boxes.count != 0; });
  table_.assign(std::bit_ceil(std::max(4 * cell_count_, least_places)), {});
  shift_ = 64 - std::countr_zero(table_.size());
  for (const Cell& cell : cells_in_transit_) table_[find(cell.key)] = cell;
  cells_in_transit_.clear();
}

double Grid::usual_height() const {
  return levels_.empty() ? max_magnitude
                         : 1 / std::ranges::max(levels_, {}, &Level::box_count).per_cell.y;
}

std::size_t Grid::bytes() const {
  return table_.size() * sizeof(Cell) + pool_.bytes() + seats_.size() * sizeof(Seat);
}

}  // namespace shove::detail
