#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/buffer.hpp"
#include "storage/state.hpp"

namespace shove::detail {

// The kernels move Stride, Mover, Pair and Row (row.hpp) four words at a time, so the order of
// their fields matters.

/// Where an awake body is heading, and how far pushes may take it.
struct Course {
  float inverse_mass = 0;
  /// Its move may end this far from `own * middle`, on each axis. The length of that is enough for
  /// anything that only stops or deflects it; the rest is slack.
  float reach_radius = 0;
  std::uint32_t slot = none;
  float middle = 0.5F;  ///< Less where a wall will stop it early.

  Vec2 own{0, 0};  ///< The move it would make alone.

  [[nodiscard]] float slack() const { return reach_radius - length(own) * middle; }
};

/// A stride's first reach has at least this much slack.
inline constexpr float slack_per_own_move = 0.25F;
/// It also holds this many times the last move's distance from its middle, so that a push in any
/// direction can go on, and grow.
inline constexpr float reach_per_last_move = 1.5F;

/// An awake body's step. Until the step is committed, Body::position is where `own` starts from.
struct alignas(32) Stride : Course {
  Vec2 origin{0, 0};  ///< Its position before the step.
};

/// A stride's angles, in degrees. They are zero unless the body is `turning`.
struct Turn {
  float origin = 0;
  float intended = 0;
  float own = 0;
  float solved = 0;
};

/// A body as the solver sees it. The first of each island stands for everything that stays put.
struct alignas(32) Mover : Course {
  Vec2 move{0, 0};  ///< From Body::position. The solver's unknown.

  /// How far `move` lies outside its reach; zero or less inside.
  [[nodiscard]] float overreach() const { return largest(move - own * middle) - reach_radius; }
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
  bool live = true;    ///< False once a later round has gathered its bodies again.
  bool crowd = false;  ///< Too large to solve exactly.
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
  // By stride.
  Slots slots;
  Buffer<std::uint32_t> mover_of;   ///< 0 if it is in no island.
  Buffer<std::uint32_t> island_of;  ///< If it is in one.
  Buffer<Turn> turns;               ///< Empty unless State::any_coupled.
  Buffer<Vec2> last_pushes;         ///< What the last step added to its own move. Empty unless
                                    ///< State::any_breakable.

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
    turns.clear();
    last_pushes.clear();
    unburied.clear();
    movers.clear();
    pairs.clear();
    islands.clear();
    batches.clear();
    pins.clear();
    breakages.clear();
  }
  [[nodiscard]] Vec2 move_of(std::uint32_t stride) const {
    return mover_of[stride] == 0 ? strides[stride].own : movers[mover_of[stride]].move;
  }
  /// `stride` may be `none`.
  [[nodiscard]] Turn turn_of(std::uint32_t stride) const {
    return stride < turns.size() ? turns[stride] : Turn{};
  }
  [[nodiscard]] std::span<Mover> movers_of(const Island& island) {
    return {movers.data() + island.first_mover, movers.data() + island.end_mover};
  }
  [[nodiscard]] std::span<Pair> pairs_of(const Island& island) {
    return {pairs.data() + island.first_pair, pairs.data() + island.end_pair};
  }
};

}  // namespace shove::detail
