#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/pair_cache.hpp"
#include "narrow/body_geometry.hpp"
#include "solver/kernel_loop.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A body's step on its own, with the friction of the floor.
struct FreeMotion {
  Vec2 move{0, 0};
  Vec2 velocity{0, 0};  ///< Afterwards.
};

[[nodiscard]] FreeMotion free_motion_of(const State& state, std::uint32_t slot);

/// Where a body would be after the step without any push or fold.
[[nodiscard]] Placement predicted_place(const State& state, std::uint32_t slot);

/// Lets a sleeping body take part in the rest of this step.
AwakeBody& wake_in_step(State& state, Frame& frame, std::uint32_t slot);

/// Call after each change of a predicted move or its start. The caller fits the box.
void set_swept_box(State& state, AwakeBody& awake, float slack);
/// Shows the solver its start and its predicted move, and takes back any push.
void aim(State& state, const Frame& frame, const AwakeBody& awake);

/// Both, with the slack that a step starts with.
void set_first_swept_box(State& state, const Frame& frame, AwakeBody& awake);

/// Lists the awake bodies in order of slots, each with its predicted move and its swept box. Among
/// those in `listed` are all that left their fat box or that move over half their width.
void predict(State& state, Frame& frame, KernelLoop& loop, Buffer<Listed>& listed);

}  // namespace shove::detail
