#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "storage/buffer.hpp"
#include "storage/constraint.hpp"
#include "storage/state.hpp"

namespace shove::detail {

/// Where an awake body is heading, and how far pushes may take it. The kernels move it four words
/// at a time.
struct Prediction {
  float inverse_mass = 0;
  /// Its move may end this far from `predicted * middle`, on each axis: its swept box holds all of
  /// that. The length of that product is enough for whatever stops or deflects it; the rest is
  /// slack.
  float sweep_radius = 0;
  std::uint32_t slot = none;
  float middle = 0.5F;  ///< Less where a wall will stop it early.

  Vec2 predicted{0, 0};  ///< The move it would make alone.

  [[nodiscard]] float slack() const { return sweep_radius - length(predicted) * middle; }
};

/// A first swept box has at least this much slack.
inline constexpr float slack_per_move = 0.25F;
/// It also holds this many times the last move's distance from its middle, so that a push in any
/// direction can go on, and grow.
inline constexpr float sweep_per_last_move = 1.5F;

struct alignas(32) AwakeBody : Prediction {
  Vec2 start{0, 0};  ///< Where its move starts: its position, unless it took a detour.
};

/// The first of each island stands for everything that stays put.
struct alignas(32) SolverBody : Prediction {
  Vec2 move{0, 0};  ///< The solver's unknown.

  /// How far `move` lies outside the swept box; zero or less inside.
  [[nodiscard]] float overshoot() const {
    return largest(move - predicted * middle) - sweep_radius;
  }
};

static_assert(sizeof(AwakeBody) == 32 && sizeof(SolverBody) == 32);

/// In degrees. Zero unless the body is `turning`.
struct Turn {
  float predicted = 0;
  float solved = 0;
};

/// Awake bodies that are joined by constraints, and so are solved together.
struct Island {
  std::uint32_t first_body = 0;
  std::uint32_t end_body = 0;
  std::uint32_t first_constraint = 0;
  std::uint32_t end_constraint = 0;
  bool live = true;  ///< False once a later round has gathered its bodies again.
};

/// A run of islands that are prepared and solved in one go.
struct Batch {
  std::uint32_t first_island = 0;
  std::uint32_t end_island = 0;
  std::uint32_t first_constraint = 0;
  std::uint32_t end_constraint = 0;
};

/// A body that is being crushed.
struct Pin {
  std::uint32_t island = 0;
  std::uint32_t victim = 0;
  std::uint32_t pusher = 0;  ///< `none` where it only prolongs an episode.
  float blocked = 0;
  Vec2 normal{1, 0};  ///< From the victim towards the pusher.
};

/// See relaxation.hpp.
struct Relaxation {
  std::uint32_t island = 0;
  std::uint32_t slot = 0;
  std::uint32_t level = 0;
};

struct Breakage {
  std::uint32_t victim = 0;
  std::uint32_t cause = 0;
  float mass = 0;
  float speed = 0;
};

/// A fold in a fast bouncing body's path.
struct Ricochet {
  std::uint32_t slot = 0;
  std::uint32_t wall = 0;
  float time = 0;  ///< As a fraction of the step.
  Vec2 position{0, 0};
  Vec2 normal{1, 0};    ///< From the wall.
  Vec2 velocity{0, 0};  ///< Afterwards.
};

/// The working data of one step. It keeps its memory from step to step.
struct Frame {
  std::vector<std::uint64_t> awake_bits;  ///< By slot, without the walls.
  Buffer<AwakeBody> awake;
  // By awake body.
  Slots slots;
  Buffer<std::uint32_t> solver_indices;  ///< 0 if it is in no island.
  Buffer<std::uint32_t> island_of;       ///< If it is in one.
  Buffer<Turn> turns;                    ///< Empty unless State::any_coupled.

  Buffer<SolverBody> bodies;
  Buffer<Constraint> constraints;  ///< One for each pair.
  Buffer<Grip> grips;              ///< By constraint; only for those that are coupled.
  Buffer<Island> islands;
  std::vector<Batch> batches;

  bool any_detour = false;                  ///< A ricochet or a depenetration moved some start.
  std::vector<Ricochet> ricochets;          ///< By slot, then time.
  std::vector<std::uint32_t> depenetrated;  ///< Slots, in order, that were checked for that.
  std::vector<std::uint32_t> changed_walls;
  std::vector<std::uint32_t> nudged;   ///< Slots whose predicted move is not their own alone.
  std::vector<std::uint32_t> orphans;  ///< Slots of the sensors that went with a broken body.
  std::vector<Pin> pins;
  std::vector<Relaxation> relaxed;
  std::vector<Breakage> breakages;
  std::vector<std::uint64_t> broken_bits;    ///< By slot; empty while nothing has broken.
  std::vector<std::uint64_t> tethered_bits;  ///< By slot: a link keeps it awake.
  std::vector<Event> path_events;            ///< To be put in order of time.

  void clear() {
    awake.clear();
    slots.clear();
    turns.clear();
    bodies.clear();
    constraints.clear();
    islands.clear();
    batches.clear();
    any_detour = false;
    ricochets.clear();
    depenetrated.clear();
    changed_walls.clear();
    nudged.clear();
    orphans.clear();
    pins.clear();
    relaxed.clear();
    breakages.clear();
    broken_bits.clear();
    path_events.clear();
  }

  // For these three, `index` may be `none`.
  [[nodiscard]] Vec2 predicted_of(std::uint32_t index) const {
    return index != none ? awake[index].predicted : Vec2(0, 0);
  }
  [[nodiscard]] Vec2 move_of(std::uint32_t index) const {
    return index != none && solver_indices[index] != 0 ? bodies[solver_indices[index]].move
                                                       : predicted_of(index);
  }
  [[nodiscard]] Turn turn_of(std::uint32_t index) const {
    return index < turns.size() ? turns[index] : Turn{};
  }

  [[nodiscard]] bool is_broken(std::uint32_t slot) const {
    return !broken_bits.empty() && has_bit(broken_bits, slot);
  }
  [[nodiscard]] std::span<const Ricochet> ricochets_of(std::uint32_t slot) const {
    if (ricochets.empty()) return {};
    return std::ranges::equal_range(ricochets, slot, {}, &Ricochet::slot);
  }
  [[nodiscard]] std::span<SolverBody> bodies_of(const Island& island) {
    return {bodies.data() + island.first_body, bodies.data() + island.end_body};
  }
  /// Of an Island or a Batch.
  [[nodiscard]] std::span<Constraint> constraints_of(const auto& run) {
    return {constraints.data() + run.first_constraint, constraints.data() + run.end_constraint};
  }
};

}  // namespace shove::detail
