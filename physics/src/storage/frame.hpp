#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "storage/buffer.hpp"

#include "storage/state.hpp"

namespace shove::detail {

/// Where an awake body is heading, and how far pushes may take it. The kernels move it four words
/// at a time.
struct alignas(32) AwakeBody {
  float inverse_mass = 0;
  /// Its move may end this far from `predicted * middle`, less the way that its outline turns: its
  /// swept box holds all of that. The length of that product is enough for whatever stops or
  /// deflects it; the rest is slack.
  float sweep_radius = 0;
  std::uint32_t slot = none;
  float middle = 0.5F;  ///< Less where a wall will stop it early.

  Vec2 predicted{0, 0};  ///< The move it would make alone.
  Vec2 start{0, 0};      ///< Where its move starts: its position, unless it took a detour.

  [[nodiscard]] float slack() const { return sweep_radius - length(predicted) * middle; }
  /// How far a move, and a turn that takes its outline `sweep` further, lie outside the swept box.
  [[nodiscard]] float overshoot(Vec2 move, float sweep) const {
    return length(move - predicted * middle) + sweep - sweep_radius;
  }
};

static_assert(sizeof(AwakeBody) == 32);

/// In degrees. Zero unless the body is `turning`.
struct Turn {
  float predicted = 0;
  float solved = 0;
};

/// Two bodies that pushed each other, where that may bounce or break one.
struct Press {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 normal{1, 0};
};

/// A body that is being crushed.
struct Pin {
  std::uint32_t victim = 0;
  std::uint32_t pusher = 0;  ///< `none` where it only prolongs an episode.
  float blocked = 0;
  Vec2 normal{1, 0};  ///< From the victim towards the pusher.
};

struct Breakage {
  std::uint32_t victim = 0;
  std::uint32_t cause = 0;
  float mass = 0;
  float speed = 0;
};

/// The end of a leg of a fast body's path, once for each wall that it met on that leg.
struct Fold {
  std::uint32_t slot = 0;
  std::uint32_t wall = none;
  // As fractions of the step.
  float since = 0;  ///< When it met the wall.
  float time = 0;
  Vec2 position{0, 0};
  Vec2 normal{1, 0};    ///< From the wall.
  Vec2 velocity{0, 0};  ///< Afterwards.
  std::size_t order = 0;
};

/// The part of a fast body's move that leads into the wall that it slides on. Pushes must undo it,
/// but planes are chosen without it, since the body does not go that way.
struct Pressing {
  std::uint32_t slot = 0;
  Vec2 move{0, 0};
};

/// What holds for all the constraints of one step.
struct StepScale {
  bool corrects = false;  ///< Some constraint is soft or crowded. Any others never need it.
  /// No more than a driver can press with. A stale load beyond that would fling a crowd.
  float most_warm_push = 0;
  float launch_limit = 0;  ///< The longest move that a crowd's passes may cause.
  /// A body with more cannot crush any other. Negative where nothing can be crushed.
  float crushing_inverse_mass = -1;
};

/// The working data of one step. It keeps its memory from step to step.
struct Frame {
  std::vector<std::uint64_t> awake_bits;  ///< By slot, without the walls.
  Buffer<AwakeBody> awake;
  // By awake body.
  Slots slots;
  Buffer<float> turns;  ///< The predicted ones, in degrees.
  StepScale scale;
  const StepMove* moves = nullptr;  ///< State::moves.

  std::vector<Fold> folds;          ///< By slot, then time.
  std::vector<Pressing> pressings;  ///< By slot.

  std::vector<std::uint32_t> changed_walls;
  std::vector<std::uint32_t> steered;  ///< Slots whose predicted move is not their own alone.
  std::vector<std::uint32_t> orphans;  ///< Slots of the sensors that went with a broken body.
  std::vector<Press> presses;
  std::vector<Pin> pins;

  std::vector<Breakage> breakages;
  std::vector<std::uint64_t> broken_bits;  ///< By slot; empty while nothing has broken.

  std::vector<Event> path_events;  ///< To be put in order of time.

  void clear() {
    awake.clear();
    slots.clear();
    turns.clear();

    presses.clear();
    folds.clear();
    pressings.clear();

    changed_walls.clear();
    steered.clear();
    orphans.clear();
    pins.clear();

    breakages.clear();
    broken_bits.clear();
    path_events.clear();
  }

  // For these four, `index` may be `none`.
  [[nodiscard]] AwakeBody awake_or_still(std::uint32_t index) const {
    return index != none ? awake[index] : AwakeBody{};
  }
  [[nodiscard]] Vec2 predicted_of(std::uint32_t index) const {
    return index != none ? awake[index].predicted : Vec2(0, 0);
  }
  [[nodiscard]] Vec2 move_of(std::uint32_t index) const {
    return index != none ? moves[slots[index]].move : Vec2(0, 0);
  }
  [[nodiscard]] Turn turn_of(std::uint32_t index) const {
    if (index == none) return {};
    const float solved = moves[slots[index]].turn;
    return {turns[index], solved == turns[index] * radians_per_degree
                              ? turns[index]
                              : solved / radians_per_degree};
  }

  [[nodiscard]] bool is_broken(std::uint32_t slot) const {
    return !broken_bits.empty() && has_bit(broken_bits, slot);
  }
  [[nodiscard]] std::span<const Fold> folds_of(std::uint32_t slot) const {
    if (folds.empty()) return {};
    return std::ranges::equal_range(folds, slot, {}, &Fold::slot);
  }
  [[nodiscard]] Vec2 pressing_of(std::uint32_t slot) const {
    const auto found = std::ranges::lower_bound(pressings, slot, {}, &Pressing::slot);
    return found != pressings.end() && found->slot == slot ? found->move : Vec2(0, 0);
  }
  /// The part of the step that its predicted move takes.
  [[nodiscard]] float time_left(std::uint32_t slot) const {
    const std::span<const Fold> path = folds_of(slot);
    return path.empty() ? 1 : 1 - path.back().time;
  }
};

}  // namespace shove::detail
