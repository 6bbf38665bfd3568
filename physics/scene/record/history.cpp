#include "record/history.hpp"

#include <algorithm>
#include <utility>

namespace shove::scene::record {
namespace {

std::size_t memory_of(const History::Kept& kept) {
  return sizeof kept + sizeof(tape::Block) + kept.block->bytes.size();
}

}  // namespace

void History::add(Kept kept) {
  bytes_ += memory_of(kept);
  if (kept.is_checkpoint) checkpoints_.push_back(kept.step);
  blocks_.push_back(std::move(kept));
}

void History::bookmark(std::uint64_t checksum) {
  if (!bookmarks_.empty() && bookmarks_.back().position == last().position) bookmarks_.pop_back();
  bookmarks_.push_back({checksum, last().position});
}

bool History::rewind_to(std::uint64_t checksum) {
  const auto found = std::find_if(bookmarks_.rbegin(), bookmarks_.rend(),
                                  [&](const Bookmark& each) { return each.checksum == checksum; });
  if (found == bookmarks_.rend()) return false;
  bookmarks_.erase(found.base(), bookmarks_.end());
  for (; last().position > bookmarks_.back().position; blocks_.pop_back()) {
    bytes_ -= memory_of(last());
    if (last().is_checkpoint) checkpoints_.pop_back();
  }
  return true;
}

void History::drop_oldest() {
  checkpoints_.pop_front();
  do {
    bytes_ -= memory_of(blocks_.front());
    blocks_.pop_front();
  } while (!blocks_.front().is_checkpoint);
  std::erase_if(bookmarks_,
                [&](const Bookmark& each) { return each.position < blocks_.front().position; });
}

}  // namespace shove::scene::record
