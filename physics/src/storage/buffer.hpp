#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "storage/memory.hpp"

namespace shove::detail {

/// A vector whose new items hold leftovers, so that growing costs nothing and threads can fill it.
template <typename T>
class Buffer {
 public:
  /// A vector load or store may run this many items past the end.
  static constexpr std::size_t padding = 32;

  void resize(std::size_t size) {
    if (size > capacity_) [[unlikely]]
      grow(size);
    size_ = static_cast<std::uint32_t>(size);
  }
  void clear() { size_ = 0; }
  T& append() {
    resize(size_ + 1);
    return items_[size_ - 1];
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return items_.data(); }
  [[nodiscard]] const T* data() const { return items_.data(); }
  [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }

 private:
  [[gnu::noinline]] void grow(std::size_t size) {
    items_.reserve(std::max(size, room_for(capacity_)) + padding);
    items_.resize(items_.capacity());
    capacity_ = items_.size() - padding;
  }

  Array<T> items_ = Array<T>(padding);
  std::size_t capacity_ = 0;
  std::uint32_t size_ = 0;
};

using Slots = Buffer<std::uint32_t>;

}  // namespace shove::detail
