#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

// A large world's step waits mostly for memory. These help it wait less.

namespace shove::detail {

/// On a cache line; a large array also asks for huge pages, where the system has them.
[[nodiscard]] void* allocate_array(std::size_t bytes);
void free_array(void* array) noexcept;

template <typename T>
struct ArrayAllocator {
  using value_type = T;

  ArrayAllocator() = default;
  template <typename Other>
  explicit ArrayAllocator(const ArrayAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
    return static_cast<T*>(allocate_array(count * sizeof(T)));
  }
  void deallocate(T* items, std::size_t /*count*/) { free_array(static_cast<void*>(items)); }
  bool operator==(const ArrayAllocator&) const = default;
};

template <typename T>
using Array = std::vector<T, ArrayAllocator<T>>;

/// Each growth copies the array, but doubling would leave up to half of a large world's memory
/// unused.
inline std::size_t room_for(std::size_t size) {
  return size + std::max(size / 8, std::min<std::size_t>(size, 16384));
}

/// Call before a vector grows to `size`.
template <typename Vector>
void make_room(Vector& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(room_for(size));
}

/// A large world does not fit the nearer caches, so loops ask for what they will need a little
/// later.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ volatile("");  // Or GCC drops a loop that only fetches, as having no effect.
#endif
}

}  // namespace shove::detail
