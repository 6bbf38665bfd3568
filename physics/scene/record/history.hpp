#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "tape/chunks.hpp"

namespace shove::scene::record {

/// The records that a Recorder keeps: from a checkpoint to the present, less those that a restore
/// has undone. Blocks never change, so that other threads can share them.
class History {
 public:
  struct Kept {
    tape::BlockPtr block;
    bool is_checkpoint = false;
    std::uint64_t position = 0;  ///< The count of calls at its end.
    std::uint64_t step = 0;      ///< World::step_count there.
  };

  /// The first must be a checkpoint.
  void add(Kept kept);
  /// Notes that a snapshot with this checksum is of the end of the last block.
  void bookmark(std::uint64_t checksum);
  /// Drops what came after that snapshot. False, with nothing changed, if it is not of this
  /// history.
  bool rewind_to(std::uint64_t checksum);
  /// Drops all before the second checkpoint, which must exist.
  void drop_oldest();

  [[nodiscard]] const std::deque<Kept>& blocks() const { return blocks_; }
  [[nodiscard]] const Kept& last() const { return blocks_.back(); }
  /// The step of each checkpoint.
  [[nodiscard]] const std::deque<std::uint64_t>& checkpoints() const { return checkpoints_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_ + bookmarks_.size() * sizeof(Bookmark); }

 private:
  struct Bookmark {
    std::uint64_t checksum = 0;
    std::uint64_t position = 0;
  };

  std::deque<Kept> blocks_;
  std::deque<std::uint64_t> checkpoints_;
  std::deque<Bookmark> bookmarks_;
  std::size_t bytes_ = 0;
};

}  // namespace shove::scene::record
