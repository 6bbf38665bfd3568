#include "storage/memory.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace shove::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

}  // namespace

void* allocate_array(std::size_t bytes) {
  void* array = ::operator new(bytes, alignment_for(bytes));
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) madvise(array, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
  return array;
}

void free_array(void* array, std::size_t bytes) noexcept {
  ::operator delete(array, alignment_for(bytes));
}

}  // namespace shove::detail
