#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace shove::detail {

/// Starts each array on a cache line.
template <typename T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <typename Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), line));
  }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, line); }
  bool operator==(const LineAllocator&) const = default;
};

template <typename T>
using LineVector = std::vector<T, LineAllocator<T>>;

/// Doubling would leave up to half of a large world's memory unused.
inline std::size_t room_for(std::size_t size) {
  return size + std::max(size / 8, std::min<std::size_t>(size, 1024));
}

/// Call before a vector grows to `size`.
template <typename Vector>
void make_room(Vector& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(room_for(size));
}

/// A vector whose new items hold leftovers, so that growing costs nothing and threads can fill it.
template <typename T>
class Buffer {
 public:
  /// A vector load or store may run this many items past the end.
  static constexpr std::size_t padding = 16;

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
    items_.reserve(room_for(size) + padding);
    items_.resize(items_.capacity());
    capacity_ = items_.size() - padding;
  }

  std::vector<T> items_ = std::vector<T>(padding);
  std::size_t capacity_ = 0;
  std::uint32_t size_ = 0;
};

using Slots = Buffer<std::uint32_t>;

/// A large world does not fit the nearer caches, so loops ask for what they will need a little
/// later.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ volatile("");  // Or GCC drops a loop that only fetches, as having no effect.
#endif
}

}  // namespace shove::detail
