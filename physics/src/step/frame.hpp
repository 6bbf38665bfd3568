#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/state.hpp"

namespace shove::detail {

/// An awake body's step. Until the step is committed, Body::position is where `own` starts from.
struct Stride {
  std::uint32_t slot = 0;
  std::uint32_t mover = none;
  std::uint32_t island = none;
  int round = -1;        ///< The last round that gathered it.
  Vec2 origin{0, 0};     ///< Its position before the step.
  Vec2 own{0, 0};        ///< The move it would make alone.
  float slack = 0;       ///< How far pushes may take it beyond that.
  Vec2 last_push{0, 0};  ///< What the last step added to its own move.
  // Degrees, and only for a body that is `turning`. They mirror `origin`, Body::intended and `own`.
  float origin_angle = 0;
  float intended_turn = 0;
  float own_turn = 0;
  float turn = 0;  ///< As solved.
  bool checked_for_burial = false;
};

/// A body as the solver sees it. The first of each island stands for everything that stays put.
struct Mover {
  Vec2 move{0, 0};  ///< From Body::position. The solver's unknown.
  float inverse_mass = 0;
  std::uint32_t slot = none;
  Vec2 own{0, 0};
  /// Its move may end this far from the middle of `own`, on each axis. Half its length is enough
  /// for anything that only stops or deflects it; the rest is the stride's slack.
  float reach_radius = 0;
  std::uint32_t end_pair = 0;  ///< It gathered the pairs from the previous mover's end to here.

  /// How far `move` lies outside its reach; zero or less inside.
  [[nodiscard]] float overreach() const { return largest(move - own * 0.5F) - reach_radius; }
  [[nodiscard]] float slack() const { return reach_radius - length(own) * 0.5F; }
};

struct Gap {
  float distance = 0;
  Vec2 normal{1, 0};  ///< From a to b.
};

enum class Role : std::uint8_t {
  solid,
  sensor,
  link,  ///< Held together by a PairRule. The two may form a solid pair as well.
  ignored,
};

/// Two bodies whose reaches overlap, that were in contact, or that are linked.
struct Pair {
  std::uint32_t a = 0;  ///< The lower slot.
  std::uint32_t b = 0;
  std::uint32_t mover_a = 0;  ///< Within the island.
  std::uint32_t mover_b = 0;
  std::uint32_t first_mover = 0;  ///< Of the island.
  std::uint32_t contact = none;
  std::uint32_t lane = none;  ///< In the narrow phase; `none` unless both are disks or boxes.
  Vec2 offset{0, 0};          ///< b's position less a's.
  float width = 0;            ///< The smaller.
  float slop = 0;
  float fast_move = 0;  ///< A longer relative move must be cast.
  float load = 0;       ///< Mass times distance of the push between them.
  Role role = Role::solid;
  bool with_sleeper = false;
  bool with_wall = false;
  Gap start;
  Gap moved;  ///< After the bodies' own moves.
  Gap end;
  Vec2 push_normal{1, 0};  ///< Where `load` is positive.
};

/// Awake bodies that are joined by pairs, and so are solved together.
struct Island {
  std::uint32_t first_mover = 0;
  std::uint32_t end_mover = 0;
  std::uint32_t first_pair = 0;
  std::uint32_t end_pair = 0;
  bool live = true;  ///< False once a later round has gathered its bodies again.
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

/// The working data of one step. The vectors keep their memory from step to step.
struct Frame {
  std::vector<Stride> strides;
  std::vector<Mover> movers;
  std::vector<Pair> pairs;
  std::vector<Island> islands;
  std::vector<Pin> pins;
  std::vector<Breakage> breakages;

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
