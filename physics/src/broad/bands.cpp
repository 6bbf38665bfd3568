#include "broad/bands.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shove::detail {
namespace {

enum Column : std::uint32_t { min_x, max_x, min_y, max_y, slot_bits };

constexpr double strips_per_height = 1.0 / 16;

/// The least n for which the box is no taller than 4^n, nor more than twice as wide.
std::int32_t level_of(const Aabb& box) {
  const float size = std::max(box.max.y - box.min.y, (box.max.x - box.min.x) / 2);
  const auto exponent = static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(size) >> 23U) - 126;
  return (std::clamp(exponent, -60, 60) + 1) >> 1;
}

std::int32_t cell_of(double scaled) {
  const double clamped = std::clamp(scaled, -1e9, 1e9);
  const auto whole = static_cast<std::int32_t>(clamped);
  return whole - (whole > clamped ? 1 : 0);
}

}  // namespace

Bands::Level& Bands::admit(const Aabb& box) {
  const std::int32_t wanted = level_of(box);
  auto level = std::ranges::find(levels_, wanted, &Level::level);
  if (level == levels_.end()) {
    level = levels_.insert(level, {.level = wanted, .per_height = std::ldexp(1.0, -2 * wanted)});
  }
  level->widest = std::max(level->widest, double{box.max.x} - box.min.x);
  level->tallest = std::max(level->tallest, double{box.max.y} - box.min.y);
  return *level;
}

Bands::Key Bands::key_at(const Level& level, double x, double y) {
  return {level.level, cell_of(y * level.per_height),
          cell_of(x * level.per_height * strips_per_height)};
}

std::size_t Bands::home_of(Key key) const {
  const std::uint64_t mixed = static_cast<std::uint32_t>(key.band) * 0x9e3779b97f4a7c15ULL +
                              static_cast<std::uint32_t>(key.strip) * 0xc2b2ae3d27d4eb4fULL +
                              static_cast<std::uint32_t>(key.level) * 0x165667b19e3779f9ULL;
  return static_cast<std::size_t>(mixed >> (64 - std::countr_zero(table_.size())));
}

std::size_t Bands::find(Key key) const {
  std::size_t place = home_of(key);
  while (table_[place].boxes.count != 0 && table_[place].key != key) {
    place = (place + 1) & (table_.size() - 1);
  }
  return place;
}

std::uint32_t Bands::first_at_or_after(Block boxes, float x) const {
  // A binary search without branches, which a processor could only guess at.
  const float* left_ends = pool_.column(boxes, min_x);
  std::uint32_t first = 0;
  std::uint32_t count = boxes.count;
  while (count > 1) {
    const std::uint32_t half = count / 2;
    first += half * static_cast<std::uint32_t>(left_ends[first + half - 1] < x);
    count -= half;
  }
  return first + static_cast<std::uint32_t>(count == 1 && left_ends[first] < x);
}

std::uint32_t Bands::row_of(Block boxes, std::uint32_t slot, const Aabb& box) const {
  const float* slots = pool_.column(boxes, slot_bits);
  std::uint32_t row = first_at_or_after(boxes, box.min.x);
  while (std::bit_cast<std::uint32_t>(slots[row]) != slot) ++row;
  return row;
}

void Bands::write(Block boxes, std::uint32_t row, std::uint32_t slot, const Aabb& box) {
  pool_.column(boxes, min_x)[row] = box.min.x;
  pool_.column(boxes, max_x)[row] = box.max.x;
  pool_.column(boxes, min_y)[row] = box.min.y;
  pool_.column(boxes, max_y)[row] = box.max.y;
  pool_.column(boxes, slot_bits)[row] = std::bit_cast<float>(slot);
}

void Bands::insert(std::uint32_t slot, const Aabb& box) {
  if (strip_count_ * 3 >= table_.size()) grow_table();
  Level& level = admit(box);
  ++level.box_count;
  const Key key = key_at(level, box.min.x, box.min.y);
  Strip& strip = table_[find(key)];
  if (strip.boxes.count == 0) {
    strip.key = key;
    ++strip_count_;
  }
  const std::uint32_t row = first_at_or_after(strip.boxes, box.min.x);
  pool_.insert(strip.boxes, row);
  write(strip.boxes, row, slot, box);
}

void Bands::erase(std::uint32_t slot, const Aabb& box) {
  const auto level = std::ranges::find(levels_, level_of(box), &Level::level);
  const std::size_t place = find(key_at(*level, box.min.x, box.min.y));
  Block& boxes = table_[place].boxes;
  pool_.erase(boxes, row_of(boxes, slot, box));
  if (boxes.count == 0) vacate(place);
  if (--level->box_count == 0) levels_.erase(level);
}

void Bands::move(std::uint32_t slot, const Aabb& from, const Aabb& to) {
  if (level_of(from) == level_of(to)) {
    const Level& level = admit(to);
    const Key key = key_at(level, to.min.x, to.min.y);
    if (key == key_at(level, from.min.x, from.min.y)) {
      const Block boxes = table_[find(key)].boxes;
      const std::uint32_t old_row = row_of(boxes, slot, from);
      std::uint32_t row = first_at_or_after(boxes, to.min.x);
      if (row > old_row) --row;
      pool_.slide(boxes, old_row, row);
      write(boxes, row, slot, to);
      return;
    }
  }
  erase(slot, from);
  insert(slot, to);
}

void Bands::sweep(Block boxes, float from_x, const Aabb& box, const Kernels& kernels,
                  std::vector<std::uint32_t>& found) const {
  constexpr std::uint32_t stretch = 64;
  std::array<std::uint32_t, stretch> rows;  // NOLINT: written before it is read
  std::uint32_t first = boxes.count <= 16 ? 0 : first_at_or_after(boxes, from_x);
  for (; first < boxes.count && pool_.column(boxes, min_x)[first] <= box.max.x; first += stretch) {
    const BoxLanes lanes{pool_.column(boxes, min_x) + first, pool_.column(boxes, max_x) + first,
                         pool_.column(boxes, min_y) + first, pool_.column(boxes, max_y) + first};
    const std::size_t hits =
        kernels.sweep(lanes, std::min(stretch, boxes.count - first), box, rows.data());
    const float* slots = pool_.column(boxes, slot_bits) + first;
    for (std::size_t i = 0; i < hits; ++i) {
      found.push_back(std::bit_cast<std::uint32_t>(slots[rows[i]]));
    }
  }
}

void Bands::query(const Aabb& box, const Kernels& kernels,
                  std::vector<std::uint32_t>& found) const {
  for (const Level& level : levels_) {
    const double from_x = box.min.x - level.widest;
    const Key low = key_at(level, from_x, box.min.y - level.tallest);
    const Key high = key_at(level, box.max.x, box.max.y);
    const auto visit = [&](const Strip& strip) {
      if (strip.boxes.count != 0)
        sweep(strip.boxes, static_cast<float>(from_x), box, kernels, found);
    };
    const auto cells = (std::int64_t{high.band} - low.band + 1) * (high.strip - low.strip + 1);
    if (cells > static_cast<std::int64_t>(table_.size())) {
      for (const Strip& strip : table_) {
        if (strip.key.level == level.level) visit(strip);
      }
      continue;
    }
    for (Key key = low; key.band <= high.band; ++key.band) {
      for (key.strip = low.strip; key.strip <= high.strip; ++key.strip) visit(table_[find(key)]);
    }
  }
}

void Bands::vacate(std::size_t place) {
  pool_.release(table_[place].boxes);
  --strip_count_;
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

void Bands::grow_table() {
  std::vector<Strip> old(table_.size() * 2);
  old.swap(table_);
  for (const Strip& strip : old) {
    if (strip.boxes.count != 0) table_[find(strip.key)] = strip;
  }
}

double Bands::usual_height() const {
  return levels_.empty() ? max_magnitude
                         : 1 / std::ranges::max(levels_, {}, &Level::box_count).per_height;
}

std::size_t Bands::bytes() const { return table_.size() * sizeof(Strip) + pool_.bytes(); }

}  // namespace shove::detail
