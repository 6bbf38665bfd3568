#pragma once

#include <cstddef>
#include <cstdint>

#include "storage/frame.hpp"

namespace shove::detail {

/// Marks a slot whose box no longer overlaps.
inline constexpr std::uint32_t parted_bit = 0x80000000;

/// Well below the inverse of the largest mass.
inline constexpr float least_give = 1e-24F;

/// Why a kernel has left a body or a constraint to scalar code.
namespace reason {
// From predict_bodies.
inline constexpr std::uint32_t woken = 1U << 0U;
inline constexpr std::uint32_t own_motion = 1U << 1U;  ///< It drags, spins or is hinged.
inline constexpr std::uint32_t unfitted = 1U << 2U;    ///< It is fast, or has left its fat box.
// From finish_bodies.
inline constexpr std::uint32_t outran = 1U << 0U;   ///< Its swept box.
inline constexpr std::uint32_t suspect = 1U << 1U;  ///< It is thrown, turns far, or is a door.
inline constexpr std::uint32_t flips = 1U << 2U;
// From prepare.
inline constexpr std::uint32_t distant = 1U << 0U;

inline constexpr std::uint32_t unsure = 1U << 1U;       ///< It may block a clear path in a crowd.
inline constexpr std::uint32_t needs_plane = 1U << 2U;  ///< It is fast, or its bodies coincide.
inline constexpr std::uint32_t at_seam = 1U << 3U;
inline constexpr std::uint32_t buried = 1U << 4U;
inline constexpr std::uint32_t needs_bound = 1U << 5U;  ///< It is eased, blocking or guarded.
// From check.
inline constexpr std::uint32_t failed = 1U << 0U;
inline constexpr std::uint32_t doubtful = 1U << 1U;  ///< It grazes, or a turn may have crossed it.
inline constexpr std::uint32_t touch = 1U << 2U;     ///< Its contact may begin or end.
inline constexpr std::uint32_t stalled = 1U << 3U;   ///< It holds back a body that might crush.
inline constexpr std::uint32_t pressed = 1U << 4U;   ///< It is eventful, and pushes.
}  // namespace reason

/// An awake body's index, a constraint's id or an entry of the watch list, with its reasons.
struct Listed {
  std::uint32_t item = 0;
  std::uint32_t reasons = 0;
};

/// Replaces `items` with those that have any of these reasons.
inline const Slots& select(std::span<const Listed> listed, std::uint32_t reasons, Slots& items) {
  items.resize(listed.size());
  std::uint32_t count = 0;
  for (const Listed& entry : listed) {
    items[count] = entry.item;
    count += (entry.reasons & reasons) != 0 ? 1 : 0;
  }
  items.resize(count);
  return items;
}

/// The arrays that the kernels work on, and what holds for a whole step.
struct KernelView {
  /// `slots` is read this far past the end of a run, to fetch bodies ahead.
  static constexpr std::size_t slots_ahead = 32;

  KernelView(State& state, Frame& frame)
      : bodies(state.bodies.data()),
        step_bodies(state.step_bodies.data()),
        moves(state.moves.data()),
        leftovers(state.leftovers.data()),
        swept_boxes(state.swept_boxes.data()),
        awake_indices(state.awake_indices.data()),
        corners(state.corners.column({})),
        contacts(state.contacts.data()),
        watched(state.watched.data()),
        slots(frame.slots.data()),
        awake(frame.awake.data()),
        turns(frame.turns.data()),
        settings(&state.settings),
        scale(frame.scale) {}

  Body* bodies;
  StepBody* step_bodies;
  StepMove* moves;
  Leftover* leftovers;
  Aabb* swept_boxes;
  std::uint32_t* awake_indices;
  const StepCorner* corners;
  ContactRecord* contacts;
  WatchedPair* watched;
  const std::uint32_t* slots;
  AwakeBody* awake;
  const float* turns;
  const Settings* settings;
  StepScale scale;
};

/// These take the awake bodies from `first` to `end`, or a run of lanes. They return how many they
/// have listed.
using BodyKernel = std::uint32_t(const KernelView& view, std::uint32_t first, std::uint32_t end,
                                 Listed* list);
using LaneKernel = std::uint32_t(const KernelView& view, const LaneRun& run, Listed* list);

enum class SolveStage : std::uint8_t { warm_start, pass, sum_loads };

/// The hot loops. Every implementation gives the same bits.
struct Kernels {
  /// Fills in each awake body, its swept box, its StepBody and its StepMove.
  BodyKernel* predict_bodies;
  /// Adds corrections to moves, and gives a body on which nothing acts its predicted move.
  BodyKernel* finish_bodies;
  /// Moves each body. Lists those that turn, drag, stand still or are infinite.
  BodyKernel* commit_bodies;

  /// Appends the slots whose boxes overlap `box`.
  void (*find_overlaps)(const Grid& grid, const Aabb& box, Nearby& found);
  /// Appends those that overlap only one of the two, with `parted_bit` if that is `from`.
  void (*find_changes)(const Grid& grid, const Aabb& from, const Aabb& to, Nearby& found);
  /// Takes entries of the watch list. Lists those that may be within reach, or asleep.
  BodyKernel* watch;

  /// Finds each constraint's plane and masses for a new step.
  LaneKernel* prepare;
  /// Likewise within a step. It keeps the normals that were given.
  LaneKernel* prepare_again;
  /// Changes the moves. The last stage lists the slots of the sleepers that it has disturbed.
  std::uint32_t (*solve)(const KernelView& view, const LaneRun& run, SolveStage stage,
                         Listed* list);
  /// Measures what the moves leave of each gap, and writes that to its contact.
  LaneKernel* check;
  /// The deepest overlap that `check` found, of those that a push could undo.
  float (*deepest_overlap)(const LaneRun& run);
};

/// The part of its move that a body makes at that Leftover::relaxation.
[[nodiscard]] float relaxed_part(float level);

[[nodiscard]] const Kernels& scalar_kernels();

/// The widest that this processor has; the scalar ones in a build without Highway. Their runs of
/// lanes must start at a block's first, and they fill up the last.
[[nodiscard]] const Kernels& vector_kernels();

[[nodiscard]] inline const Kernels& kernels_for(const Settings& settings) {
  return settings.simd ? vector_kernels() : scalar_kernels();
}

/// A body with thousands of constraints gives each a colour of its own, and vectors would be empty.
[[nodiscard]] inline const Kernels& kernels_for(const Settings& settings, const LaneRun& run) {
  return run.end - run.first > 1 ? kernels_for(settings) : scalar_kernels();
}

}  // namespace shove::detail
