#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <shove/math.hpp>

#include "simd/kernels.hpp"
#include "storage/block_pool.hpp"

namespace shove::detail {

/// The sweep on x, run inside horizontal bands and kept sorted as boxes move.
///
/// Bands come in heights of every power of four, and a box lives in the lowest that holds it, so a
/// huge box does not widen the search among tiny ones. Bands are cut into strips, so that inserting
/// into a level that is one long row stays cheap.
class Bands {
 public:
  void insert(std::uint32_t slot, const Aabb& box);
  /// `box` is the one that it was inserted with.
  void erase(std::uint32_t slot, const Aabb& box);
  void move(std::uint32_t slot, const Aabb& from, const Aabb& to);
  /// Appends the slots whose boxes overlap `box`, in no particular order.
  void query(const Aabb& box, const Kernels& kernels, std::vector<std::uint32_t>& found) const;

  /// The height of the bands that hold the most boxes.
  [[nodiscard]] double usual_height() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Key {
    std::int32_t level = 0;
    std::int32_t band = 0;
    std::int32_t strip = 0;

    bool operator==(const Key&) const = default;
  };

  struct Strip {
    Key key;
    Block boxes;  ///< Empty marks a vacant place in the table.
  };

  struct Level {
    std::int32_t level = 0;
    std::uint32_t box_count = 0;
    double per_height = 1;
    double widest = 0;
    double tallest = 0;
  };

  /// Makes room for the box in its level.
  Level& admit(const Aabb& box);
  [[nodiscard]] static Key key_at(const Level& level, double x, double y);
  [[nodiscard]] std::size_t home_of(Key key) const;
  /// The key's place in the table, or the vacant place where it would go.
  [[nodiscard]] std::size_t find(Key key) const;
  [[nodiscard]] std::uint32_t first_at_or_after(Block boxes, float x) const;
  [[nodiscard]] std::uint32_t row_of(Block boxes, std::uint32_t slot, const Aabb& box) const;
  void write(Block boxes, std::uint32_t row, std::uint32_t slot, const Aabb& box);
  void sweep(Block boxes, float from_x, const Aabb& box, const Kernels& kernels,
             std::vector<std::uint32_t>& found) const;
  void vacate(std::size_t place);
  void grow_table();

  std::vector<Level> levels_;
  std::vector<Strip> table_ = std::vector<Strip>(16);  ///< Open addressing; a power of two.
  std::size_t strip_count_ = 0;
  BlockPool<float, 5> pool_;  ///< min x, max x, min y, max y, and the slot's bits.
};

}  // namespace shove::detail
