#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "tape/chunks.hpp"

namespace shove::scene::record {

/// Hands a game's blocks to a thread that compresses and sends them, so that the game never waits.
/// If that thread falls too far behind, its blocks are dropped, and it starts again once it can.
class Outlet {
 public:
  static constexpr std::size_t max_backlog = std::size_t{32} << 20U;

  enum class Wish { nothing, next_blocks, whole_history, last_checkpoint };

  /// `work` runs on the thread. What it throws becomes error().
  Outlet(Wish wish, std::function<void(Outlet&)> work);
  /// With no thread: the game's own takes the chunks.
  explicit Outlet(Wish wish) : wish_(wish) {}
  /// Asks the thread to end, and waits for it.
  ~Outlet();
  Outlet(const Outlet&) = delete;
  Outlet& operator=(const Outlet&) = delete;

  // For the game's thread.

  [[nodiscard]] Wish wish() const;
  /// They are dropped unless it wishes for them. Only a start meets a wish for earlier blocks.
  void push(const std::deque<tape::BlockPtr>& blocks);
  [[nodiscard]] std::string error() const;
  /// How many starts it has taken.
  [[nodiscard]] std::uint64_t starts() const { return starts_; }

  // For its own.

  void open();
  void close();
  /// Empty if nothing waits.
  [[nodiscard]] std::string take_chunk();
  /// False, at once, if the thread is to end.
  bool rest(std::chrono::milliseconds time);

 private:
  mutable std::mutex mutex_;
  std::condition_variable woken_;
  Wish wish_ = Wish::nothing;
  bool overflowed_ = false;
  bool ending_ = false;
  std::deque<tape::BlockPtr> blocks_;
  std::size_t backlog_ = 0;
  std::size_t allowed_ = max_backlog;  ///< max_backlog more than it started with.
  std::uint64_t starts_ = 0;
  std::string error_;
  std::thread thread_;
};

}  // namespace shove::scene::record
