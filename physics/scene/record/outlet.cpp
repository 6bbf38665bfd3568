#include "record/outlet.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "tape/tape_file.hpp"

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
  thread_.join();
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

std::unique_ptr<Outlet> make_file_outlet(const std::filesystem::path& path) {
  const auto refuse = [path](const std::string& cause) {
    throw Error(fmt::format("{}: cannot write: {}", path.string(), cause));
  };
  if (!tape::has_compact_ending(path)) refuse("only a file that ends in .shove can be appended to");
  std::random_device random;
  const std::string head = tape::header(std::uint64_t{random()} << 32U | random() | 1U);
  const std::string end = tape::pack({.opening = tape::Opening::end});
  if (std::error_code failure; is_regular_file(path, failure)) {
    rename(path, std::filesystem::path(path).replace_extension(".previous.shove"), failure);
    if (failure) refuse(failure.message());
  }
  const auto write = [refuse, file = std::make_shared<std::ofstream>(path, std::ios::binary)](
                         const std::string& bytes) {
    if (!file->write(bytes.data(), std::ssize(bytes)).flush())
      refuse(std::generic_category().message(errno));
  };
  write(head);
  return std::make_unique<Outlet>(Outlet::Wish::whole_history, [write, end](Outlet& self) {
    for (bool goes_on = true; goes_on;) {
      goes_on = self.rest(std::chrono::milliseconds(250));
      for (std::string chunk; !(chunk = self.take_chunk()).empty();) write(chunk);
    }
    write(end);
  });
}

}  // namespace shove::scene::record
