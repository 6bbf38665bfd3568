#include "storage/memory.hpp"

#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace shove::detail {
namespace {

constexpr std::align_val_t cache_line{64};

void ask_for_huge_pages([[maybe_unused]] void* array, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (std::align(huge_page, huge_page, array, bytes) != nullptr) {
    madvise(array, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void* allocate_array(std::size_t bytes) {
  void* array = ::operator new(bytes, cache_line);
  ask_for_huge_pages(array, bytes);
  return array;
}

void free_array(void* array) noexcept { ::operator delete(array, cache_line); }

}  // namespace shove::detail
