#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "storage/memory.hpp"

namespace shove::detail {

inline constexpr std::uint32_t none = 0xffffffff;

/// A growable array inside a BlockPool.
struct Block {
  std::uint32_t offset = 0;
  std::uint32_t count = 0;
  std::uint32_t capacity = 0;  ///< 0, or a power of two.
};

/// Many small arrays in one flat vector, so that a snapshot is one copy and a steady step allocates
/// nothing. A block holds `Columns` parallel arrays of T. Appending moves any block of the pool.
template <typename T, std::uint32_t Columns = 1>
class BlockPool {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) >= sizeof(std::uint32_t));

 public:
  /// A vector load may run this many items past the end of any column.
  static constexpr std::size_t padding = 16;

  BlockPool() { first_free_.fill(none); }

  [[nodiscard]] T* column(Block block, std::uint32_t index = 0) {
    return items_.data() + block.offset + std::size_t{index} * block.capacity;
  }
  [[nodiscard]] const T* column(Block block, std::uint32_t index = 0) const {
    return items_.data() + block.offset + std::size_t{index} * block.capacity;
  }

  /// Opens a last row, for the caller to fill.
  void append(Block& block) {
    if (block.count == block.capacity) [[unlikely]]
      grow(block, 2 * block.capacity);
    ++block.count;
  }

  /// Gives an empty block that many rows.
  void allocate(Block& block, std::uint32_t count) {
    grow(block, std::bit_ceil(count));
    block.count = count;
  }

  void release(Block& block) {
    if (block.capacity != 0) {
      std::uint32_t& first_free = first_free_[std::countr_zero(block.capacity)];
      std::memcpy(next_free(block), &first_free, sizeof(none));
      first_free = block.offset;
    }
    block = {};
  }

  /// All that it is besides the items of its blocks, free ones included.
  struct Layout {
    std::size_t size = 0;
    std::array<std::uint32_t, 32> first_free{};
  };
  [[nodiscard]] Layout layout() const { return {items_.size(), first_free_}; }
  void set_layout(const Layout& layout) {
    items_.resize(layout.size);
    first_free_ = layout.first_free;
  }

  [[nodiscard]] std::size_t bytes() const { return items_.size() * sizeof(T); }

 private:
  /// In the last word of the first item, so that the others keep values that they once had.
  [[nodiscard]] void* next_free(Block block) {
    return reinterpret_cast<std::byte*>(column(block) + 1) - sizeof(none);
  }

  [[gnu::noinline]] void grow(Block& block, std::uint32_t capacity) {
    Block larger = block;
    larger.capacity = std::max(capacity, 4U);
    std::uint32_t& first_free = first_free_[std::countr_zero(larger.capacity)];
    if (first_free != none) {
      larger.offset = first_free;
      std::memcpy(&first_free, next_free(larger), sizeof(none));
    } else {
      larger.offset = static_cast<std::uint32_t>(items_.size() - padding);
      const std::size_t size = items_.size() + std::size_t{Columns} * larger.capacity;
      make_room(items_, size);
      items_.resize(size);
    }
    for (std::uint32_t i = 0; i < Columns; ++i) {
      std::fill_n(std::copy_n(column(block, i), block.count, column(larger, i)),
                  larger.capacity - block.count, T{});
    }
    release(block);
    block = larger;
  }

  Array<T> items_ = Array<T>(padding);
  std::array<std::uint32_t, 32> first_free_{};  ///< By capacity; each free block names the next.
};

}  // namespace shove::detail
