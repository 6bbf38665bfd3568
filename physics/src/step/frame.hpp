#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/buffer.hpp"
#include "storage/state.hpp"

namespace shove::detail {

// The kernels move Stride, Mover, Pair and Row four words at a time, so the order of their fields
// matters.

/// An awake body's step. Until the step is committed, Body::position is where `own` starts from.
struct alignas(64) Stride {
  Vec2 origin{0, 0};  ///< Its position before the step.
  Vec2 own{0, 0};     ///< The move it would make alone.

  float inverse_mass = 0;
  float reach_radius = 0;  ///< As in Mover.
  std::uint32_t slot = 0;
  float middle = 0.5F;  ///< Likewise.

  Vec2 last_push{0, 0};  ///< What the last step added to its own move.
  std::uint32_t mover = none;
  std::uint32_t island = none;

  // Degrees, and zero unless the body is `turning`. They mirror `origin`, Body::intended and `own`.
  float origin_angle = 0;
  float intended_turn = 0;
  float own_turn = 0;
  float turn = 0;  ///< As solved.

  /// How far pushes may take it beyond its own move.
  [[nodiscard]] float slack() const { return reach_radius - length(own) * middle; }
};

/// A stride's first slack is enough for a steady push to go on, and to grow.
inline constexpr float slack_per_own_move = 0.25F;
inline constexpr float slack_per_last_move = 1.5F;

/// A body as the solver sees it. The first of each island stands for everything that stays put.
struct alignas(32) Mover {
  Vec2 move{0, 0};  ///< From Body::position. The solver's unknown.
  Vec2 own{0, 0};

  float inverse_mass = 0;
  /// Its move may end this far from `own * middle`, on each axis. The length of that is enough for
  /// anything that only stops or deflects it; the rest is slack.
  float reach_radius = 0;
  std::uint32_t slot = none;
  float middle = 0.5F;  ///< Less where a wall will stop it early.

  /// How far `move` lies outside its reach; zero or less inside.
  [[nodiscard]] float overreach() const { return largest(move - own * middle) - reach_radius; }
  [[nodiscard]] float slack() const { return reach_radius - length(own) * middle; }
};

struct Gap {
  float distance = 0;
  Vec2 normal{1, 0};  ///< From a to b.
};

enum class Role : std::uint32_t {
  solid,
  sensor,
  link,  ///< Held together by a PairRule. The two may form a solid pair as well.
  ignored,
};

/// Two bodies whose reaches overlap, that were in contact, or that are linked.
struct alignas(16) Pair {
  std::uint32_t a = 0;  ///< The lower slot.
  std::uint32_t b = 0;
  std::uint32_t mover_a = 0;  ///< Within the frame.
  std::uint32_t mover_b = 0;

  std::uint32_t first_mover = 0;  ///< Of the island.
  std::uint32_t island = 0;
  std::uint32_t contact = none;
  Role role = Role::solid;

  Vec2 offset{0, 0};  ///< b's position less a's.
  float width = 0;    ///< The smaller.
  float slop = 0;

  Gap moved;        ///< After the bodies' own moves.
  float radii = 0;  ///< The sum, for two disks; otherwise zero.

  Vec2 push_normal{1, 0};  ///< Where `load` is positive.
  float load = 0;          ///< Mass times distance of the push between them.
  float end_distance = 0;

  /// False for an end that stays put.
  [[nodiscard]] bool moves(std::uint32_t mover) const { return mover != first_mover; }
};

/// Awake bodies that are joined by pairs, and so are solved together.
struct Island {
  std::uint32_t first_mover = 0;
  std::uint32_t end_mover = 0;
  std::uint32_t first_pair = 0;
  std::uint32_t end_pair = 0;
  bool live = true;  ///< False once a later round has gathered its bodies again.
};

/// A run of islands that one thread measures and solves in one go.
struct Batch {
  std::uint32_t first_island = 0;
  std::uint32_t end_island = 0;
  std::uint32_t first_pair = 0;
  std::uint32_t end_pair = 0;
  std::uint32_t notable_count = 0;
  float deepest_overlap = 0;
};

struct Pin {
  std::uint32_t island = 0;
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

/// The working data of one step. It keeps its memory from step to step.
struct Frame {
  Buffer<Stride> strides;
  Slots slots;                          ///< Of the strides.
  std::vector<std::uint32_t> unburied;  ///< Slots, in order, that were checked for burial.
  Buffer<Mover> movers;
  Buffer<Pair> pairs;
  /// From each batch's first pair on: those of its pairs, counted from that one, whose contacts
  /// need more than the kernels do.
  Buffer<std::uint32_t> notable;
  Buffer<Island> islands;
  std::vector<Batch> batches;
  std::vector<Pin> pins;
  std::vector<Breakage> breakages;

  void clear() {
    strides.clear();
    unburied.clear();
    movers.clear();
    pairs.clear();
    islands.clear();
    batches.clear();
    pins.clear();
    breakages.clear();
  }
  [[nodiscard]] Vec2 move_of(const Stride& stride) const {
    return stride.mover == none ? stride.own : movers[stride.mover].move;
  }
  [[nodiscard]] std::span<Mover> movers_of(const Island& island) {
    return {movers.data() + island.first_mover, movers.data() + island.end_mover};
  }
  [[nodiscard]] std::span<Pair> pairs_of(const Island& island) {
    return {pairs.data() + island.first_pair, pairs.data() + island.end_pair};
  }
};

}  // namespace shove::detail
