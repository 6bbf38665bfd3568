#include "record/outlet.hpp"

#include <utility>

namespace shove::scene::record {

Outlet::Outlet(Wish wish, std::function<void(Outlet&)> work)
    : wish_(wish), thread_([this, work = std::move(work)] {
        try {
          work(*this);
        } catch (const std::exception& failure) {
          const std::lock_guard lock(mutex_);
          error_ = failure.what();
        }
        close();
      }) {}

Outlet::~Outlet() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  woken_.notify_one();
  if (thread_.joinable()) thread_.join();
}

Outlet::Wish Outlet::wish() const {
  const std::lock_guard lock(mutex_);
  return wish_;
}

void Outlet::push(const std::deque<tape::BlockPtr>& blocks) {
  const std::lock_guard lock(mutex_);
  const bool starts = blocks.front()->opening == tape::Opening::start;
  if (wish_ == Wish::nothing || (wish_ != Wish::next_blocks && !starts)) return;
  if (wish_ == Wish::next_blocks && backlog_ > allowed_) {
    wish_ = Wish::nothing;
    overflowed_ = true;
    blocks_.clear();
    backlog_ = 0;
    return;
  }
  starts_ += starts ? 1 : 0;
  blocks_.insert(blocks_.end(), blocks.begin(), blocks.end());
  for (const tape::BlockPtr& block : blocks) backlog_ += sizeof(tape::Block) + block->bytes.size();
  if (std::exchange(wish_, Wish::next_blocks) != Wish::next_blocks)
    allowed_ = backlog_ + max_backlog;
}

std::string Outlet::error() const {
  const std::lock_guard lock(mutex_);
  return error_;
}

void Outlet::open() {
  const std::lock_guard lock(mutex_);
  wish_ = Wish::whole_history;
}

void Outlet::close() {
  const std::lock_guard lock(mutex_);
  wish_ = Wish::nothing;
  overflowed_ = false;
  blocks_.clear();
  backlog_ = 0;
}

std::string Outlet::take_chunk() {
  std::unique_lock lock(mutex_);
  if (std::exchange(overflowed_, false)) wish_ = Wish::last_checkpoint;
  if (blocks_.empty()) return {};
  const std::size_t count = blocks_.size();
  const tape::Block chunk = tape::take_chunk(blocks_);
  backlog_ -= (count - blocks_.size()) * sizeof(tape::Block) + chunk.bytes.size();
  lock.unlock();
  return tape::pack(chunk);
}

bool Outlet::rest(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_for(lock, time, [this] { return ending_; });
}

}  // namespace shove::scene::record
