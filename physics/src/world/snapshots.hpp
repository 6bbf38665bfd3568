#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "storage/state.hpp"

// A snapshot costs what can move. Where most bodies are walls, snapshots share one copy of the
// arrays that go by slot, and each holds only the rows that may differ from it: those of the bodies
// that can move or were changed, and of their neighbours. So a step may write to a wall's row only
// while the wall has a pair or a constraint, and must then leave the row as it was.

namespace shove::detail {

/// The arrays by slot, the grid and the corners of a world, with no slot's lists.
struct SharedWalls {
  State state;
  std::size_t changed_at_first = 0;
};

/// What may differ from a SharedWalls.
struct Changes {
  std::vector<std::uint32_t> slots;
  std::vector<Block> corners;  ///< In order of offset.
};

struct SavedWorld {
  State state;  ///< Without what `walls` has, if there are any.
  std::shared_ptr<const SharedWalls> walls;
  Changes changes;
  std::size_t slot_count = 0;
  std::vector<std::uint32_t> slots;  ///< The changed ones, and their neighbours.
  std::unique_ptr<State> rows;       ///< One for each of those.
  BlockPool<StepCorner>::Layout corner_layout;
  std::vector<StepCorner> corners;  ///< Those of the changed blocks.

  [[nodiscard]] std::size_t bytes() const;
};

class SnapshotKeeper {
 public:
  explicit SnapshotKeeper(State& state) : state_(state) {}

  /// Call when a body is added, changed or removed other than by moving, once it has its new shape.
  void note_change(std::uint32_t slot) {
    if (walls_ != nullptr) add_change(slot);
  }
  /// Call when every body changes.
  void forget_walls() { walls_ = nullptr; }

  void save(SavedWorld& saved);
  void restore(const SavedWorld& saved);

 private:
  void add_change(std::uint32_t slot);
  void adopt(const Changes& changes);
  void share_walls();
  /// The changed slots and their neighbours, each once.
  void list_rows(std::vector<std::uint32_t>& slots);
  void write_row(std::uint32_t slot, const State& from, std::size_t row);
  void restore_corners(const SavedWorld& saved);

  State& state_;
  std::shared_ptr<const SharedWalls> walls_;
  Changes changes_;
  std::vector<std::uint64_t> changed_bits_;
  std::vector<std::uint64_t> marks_;  ///< All clear between calls.
  std::vector<std::uint32_t> rows_;
  std::unique_ptr<State> spare_;  ///< Holds the large arrays while the rest is copied.
};

}  // namespace shove::detail
