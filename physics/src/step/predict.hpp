#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/pair_cache.hpp"
#include "narrow/body_geometry.hpp"
#include "parallel/worker_pool.hpp"
#include "simd/kernels.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A body's step on its own, with the friction of the floor.
struct FreeMotion {
  Vec2 move{0, 0};
  Vec2 velocity{0, 0};  ///< Afterwards.
};

[[nodiscard]] FreeMotion free_motion_of(const State& state, std::uint32_t slot);

/// Where a body would be after the step without any push or ricochet.
[[nodiscard]] Placement predicted_place(const State& state, const Frame& frame, std::uint32_t slot);

/// Lets a sleeping body take part in the rest of this step.
AwakeBody& wake_in_step(State& state, Frame& frame, std::uint32_t slot);

/// Call after each change of a predicted move or its start. The caller fits the box.
void set_swept_box(State& state, AwakeBody& awake, float slack);
/// With the slack that a step starts with.
void set_first_swept_box(State& state, AwakeBody& awake);

/// Runs a kernel over the awake bodies, on all threads.
class BodyLoop {
 public:
  BodyLoop(State& state, Frame& frame, WorkerPool& pool)
      : state_(state), frame_(frame), pool_(pool) {}

  void run(std::size_t (*kernel)(const BodyRun&));
  /// Those that the last kernel listed, in order.
  [[nodiscard]] std::span<const std::uint32_t> listed() const { return listed_; }

 private:
  State& state_;
  Frame& frame_;
  WorkerPool& pool_;
  Buffer<std::uint32_t> listed_;
  std::vector<std::uint32_t> listed_counts_;
};

/// Lists the awake bodies in order of slots, each with its predicted move and its swept box. The
/// loop is left listing some of them, among which are all that left their fat box or that move over
/// half their width.
void predict(State& state, Frame& frame, BodyLoop& loop);

}  // namespace shove::detail
