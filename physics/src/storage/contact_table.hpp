#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include <shove/math.hpp>

#include "storage/block_pool.hpp"
#include "storage/step_bodies.hpp"

// The constraints of a world, which last from step to step in the form that the kernels solve.
// Each has one lane of a block, and is a plane between two convex parts that their relative move
// may not cross:
//
//     bound + normal . (b's move - a's move) >= 0,    push >= 0,    and one of the two is 0.
//
// The plane has the parts on opposite sides at the start, so they cannot meet or pass each other
// however far they move, and standing still always satisfies it. That is what makes walls hold.
namespace shove::detail {

inline constexpr std::uint32_t block_lanes = 8;
using Lanes = std::array<float, block_lanes>;
using WordLanes = std::array<std::uint32_t, block_lanes>;

/// What a constraint is, for as long as it lasts.
namespace trait {
inline constexpr std::uint32_t used = 1U << 0U;
inline constexpr std::uint32_t link = 1U << 1U;     ///< See solver/link.hpp.
inline constexpr std::uint32_t at_wall = 1U << 2U;  ///< The wall is a.
inline constexpr std::uint32_t at_side = 1U << 3U;
inline constexpr std::uint32_t shields_a = 1U << 18U;  ///< For one step: see Guards.
inline constexpr std::uint32_t shields_b = 1U << 19U;
inline constexpr std::uint32_t fixed_a = 1U << 4U | shields_a;  ///< This constraint may not move a.
inline constexpr std::uint32_t fixed_b = 1U << 5U | shields_b;
/// Neither body may push the other. Each has a constraint of its own, as b, and a share of the gap.
inline constexpr std::uint32_t blocking = 1U << 6U;
inline constexpr std::uint32_t shared = 1U << 7U;  ///< Its pair may have other constraints.
inline constexpr std::uint32_t eased = 1U << 8U;   ///< By a separation speed.
inline constexpr std::uint32_t one_way = 1U << 9U;
inline constexpr std::uint32_t eventful = 1U << 10U;  ///< A push may bounce or break a body.
inline constexpr std::uint32_t flipped = 1U << 11U;   ///< a is the higher slot.
inline constexpr std::uint32_t blunt = 1U << 12U;     ///< See PreparedShape::Piece.
inline constexpr std::uint32_t by_mtv = 1U << 13U;    ///< Alone, it is pushed by its MTV.
/// It parts two interlocked compounds as wholes, for one step.
inline constexpr std::uint32_t whole = 1U << 14U;
inline constexpr std::uint32_t at_infinite = 1U << 15U;  ///< Either mass is.
inline constexpr std::uint32_t anchored = 1U << 16U;  ///< A link that is not tied to the positions.
inline constexpr std::uint32_t hitch = 1U << 17U;     ///< A link too short to have a direction.
inline constexpr std::uint32_t guarded = 1U << 20U;   ///< It may move a body that has `pushed_by`.
}  // namespace trait

/// What a constraint is in one step.
namespace status {
inline constexpr std::uint32_t crowded = 1U << 0U;
inline constexpr std::uint32_t slow = 1U << 1U;    ///< Its relative move is small for its widths.
inline constexpr std::uint32_t moved = 1U << 2U;   ///< It was measured after the predicted moves.
inline constexpr std::uint32_t given = 1U << 3U;   ///< Its normal was chosen for the kernel.
inline constexpr std::uint32_t corner = 1U << 4U;  ///< Its plane may come of a seam.
inline constexpr std::uint32_t smoothed = 1U << 5U;
inline constexpr std::uint32_t hard = 1U << 6U;  ///< One end yields to no push.
inline constexpr std::uint32_t a_sleeps = 1U << 7U;
inline constexpr std::uint32_t b_sleeps = 1U << 8U;
inline constexpr std::uint32_t covered = 1U << 9U;   ///< It has the plane of its whole surface.
inline constexpr std::uint32_t grazing = 1U << 10U;  ///< Two corners meet, and need not stop.
}  // namespace status

/// Two disks without friction, or a link.
struct alignas(32) DiskBlock {
  // What a pass needs comes first.
  WordLanes move_a;  ///< The offset of a StepMove in bytes; 0 for an end that counts as a wall.
  WordLanes move_b;
  /// Where a's move is written, before b's. A wall's goes to b's place and is lost there: in the
  /// move that all walls share, it would make each vector wait for the last, and spread overflows.
  WordLanes result_a;
  Lanes normal_x;  ///< From a to b.
  Lanes normal_y;
  Lanes bound;   ///< The gap that pushes work with.
  Lanes mass;    ///< Turns a distance into a push.
  Lanes give_a;  ///< Inverse masses.
  Lanes give_b;
  Lanes push;  ///< Mass times distance. It starts the next step.
  // A correction undoes part of an overlap that pushes leave alone. It is a distance.
  Lanes correction;
  Lanes correction_gap;
  Lanes undone;  ///< The part of the overlap that it aims for.
  Lanes share_a;

  WordLanes status;
  Lanes gap;  ///< The true one along the normal, at the start.
  Lanes slop;
  Lanes floor;  ///< In a crowd, the least gap that it may end with.
  Lanes after;  ///< The gap that the moves leave, to first order.

  WordLanes id;
  WordLanes a;  ///< Slots.
  WordLanes b;
  WordLanes traits;
  WordLanes contact;  ///< One more than the index of its ContactRecord, or 0.
  Lanes radii;
  Lanes width;  ///< The smaller, which its tolerances follow.
  Lanes deep;   ///< A start that overlaps by more is a bad one.
  Lanes fast;   ///< A longer relative move is not slow.
  Lanes softness;
};

/// Any two convex parts that neither turn nor rub.
struct HullBlock : DiskBlock {
  struct Shape {
    WordLanes first;  ///< In State::corners.
    WordLanes count;
    Lanes scale_x;
    Lanes scale_y;
  };
  Shape shape_a;
  Shape shape_b;
  Lanes radius_a;
};

/// Those that do. They bear on each other at two points along the normal, and rub along the
/// tangent:
///
///     opening = direction . (b's move - a's move) + arm_b * b's turn - arm_a * a's turn
///
/// At each point, bound + extra_gap + opening >= 0. Along the tangent the opening is 0, unless that
/// takes more than `friction` times the two pushes.
struct ManifoldBlock : HullBlock {
  std::array<Lanes, 2> extra_gap;
  std::array<Lanes, 3> arm_a;
  std::array<Lanes, 3> arm_b;
  Lanes spin_a;  ///< Inverse inertias.
  Lanes spin_b;
  Lanes second_push;
  Lanes second_mass;  ///< 0 if there is one point.
  /// By how much a unit push at the other point lessens the push that each point needs.
  std::array<Lanes, 2> relief;
  Lanes friction;
  Lanes friction_impulse;
  Lanes friction_mass;
};

/// Links have DiskBlocks too, but of their own.
enum class BlockKind : std::uint8_t { disks, hulls, manifolds, links };

/// Lanes `first` to `end` of an array of blocks.
struct LaneRun {
  DiskBlock* blocks = nullptr;
  BlockKind kind = BlockKind::disks;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// Extreme masses can overflow, and an impulse beyond this is better forgotten.
inline constexpr float most_impulse = 1e30F;
/// The load of a push that has none of its own, as between infinite masses.
inline constexpr float token_load = 1e-30F;

/// One constraint's lane. Valid until any constraint comes or goes.
struct Lane {
  DiskBlock* block = nullptr;
  std::uint32_t index = 0;
  BlockKind kind = BlockKind::disks;

  template <typename Block, typename Value>
  [[nodiscard]] Value& operator[](std::array<Value, block_lanes> Block::* field) const {
    return (static_cast<Block*>(block)->*field)[index];
  }
  [[nodiscard]] std::uint32_t id() const { return block->id[index]; }
  [[nodiscard]] std::uint32_t a() const { return block->a[index]; }
  [[nodiscard]] std::uint32_t b() const { return block->b[index]; }
  /// `a`, or slot 0 if it counts as a wall here.
  [[nodiscard]] std::uint32_t moved_a() const { return block->move_a[index] / sizeof(StepMove); }
  [[nodiscard]] std::uint32_t other(std::uint32_t slot) const { return a() + b() - slot; }
  [[nodiscard]] float& gap() const { return block->gap[index]; }
  [[nodiscard]] float& bound() const { return block->bound[index]; }
  [[nodiscard]] float& floor() const { return block->floor[index]; }
  [[nodiscard]] float& correction() const { return block->correction[index]; }
  [[nodiscard]] float slop() const { return block->slop[index]; }
  [[nodiscard]] float width() const { return block->width[index]; }
  [[nodiscard]] float radii() const { return block->radii[index]; }
  [[nodiscard]] float softness() const { return block->softness[index]; }
  [[nodiscard]] float after() const { return block->after[index]; }
  /// Null unless it turns or rubs.
  [[nodiscard]] ManifoldBlock* manifold() const {
    return kind == BlockKind::manifolds ? static_cast<ManifoldBlock*>(block) : nullptr;
  }
  // For these two, any of the bits.
  [[nodiscard]] bool has(std::uint32_t traits) const {
    return (block->traits[index] & traits) != 0;
  }
  [[nodiscard]] bool is(std::uint32_t status) const { return (block->status[index] & status) != 0; }
  [[nodiscard]] Vec2 normal() const { return {block->normal_x[index], block->normal_y[index]}; }
  /// The way that it pushes that end.
  [[nodiscard]] Vec2 towards(std::uint32_t slot) const {
    return slot == b() ? normal() : -normal();
  }
  /// At both points.
  [[nodiscard]] float push() const {
    return block->push[index] + (manifold() != nullptr ? manifold()->second_push[index] : 0);
  }
  /// The correction as an impulse.
  [[nodiscard]] float correction_impulse() const {
    const float give = block->give_a[index] + block->give_b[index];
    return give > 0 ? block->correction[index] / give : 0;
  }
  [[nodiscard]] float load() const { return push() + correction_impulse(); }
  void set_impulses(float first, float second, float friction) const {
    block->push[index] = first;
    if (manifold() == nullptr) return;
    manifold()->second_push[index] = second;
    manifold()->friction_impulse[index] = friction;
  }
  /// For a push that has no impulse of its own.
  void mark_as_pushing() const { block->push[index] = std::max(block->push[index], token_load); }
  [[nodiscard]] LaneRun run() const { return {block, kind, index, index + 1}; }
};

/// Which parts of which bodies a constraint is between.
struct ConstraintKey {
  std::uint32_t a = none;  ///< A wall, or else the older body; but see trait::blocking.
  std::uint32_t b = none;
  std::uint8_t part_a = 0;
  std::uint8_t part_b = 0;
  bool link = false;
};

/// The constraints of one colour share no body that they move, so they can be solved in any order,
/// and all at once. Results depend on the colours, but not on ids or on the order of lanes.
class ContactTable {
 public:
  struct Entry : ConstraintKey {
    BlockKind kind = BlockKind::disks;
    std::uint32_t colour = 0;
    std::uint32_t place = 0;   ///< Among the lanes of its colour and kind.
    std::uint32_t anchor = 0;  ///< Its place among a's anchors; `none` if it moves a.
  };
  /// A constraint, as a body that it moves lists it.
  struct Edge {
    std::uint32_t colour = 0;
    std::uint32_t id : 29 = 0;
    bool is_b : 1 = false;
    bool anchored : 1 = false;  ///< It does not move the other body.
    bool link : 1 = false;
    std::uint32_t other = 0;
  };

  void add_slot() { lists_.emplace_back(); }
  /// Its one array that goes by slot, for snapshots.
  [[nodiscard]] static auto& slot_array(auto& table) { return table.lists_; }

  /// The lowest colour that neither body uses. `a` is `none` if it counts as a wall.
  [[nodiscard]] std::uint32_t free_colour(std::uint32_t a, std::uint32_t b) const;
  /// Gives it a lane of zeros, and returns its id.
  std::uint32_t add(const ConstraintKey& key, BlockKind kind, bool moves_a, std::uint32_t colour);
  void remove(std::uint32_t id);

  [[nodiscard]] const Entry& operator[](std::uint32_t id) const { return entries_[id]; }
  [[nodiscard]] Lane lane(std::uint32_t id) const {
    const Entry& entry = entries_[id];
    return lane_at(entry.colour, entry.kind, entry.place);
  }
  /// In order of colour.
  [[nodiscard]] std::span<const Edge> edges_of(std::uint32_t slot) const {
    return {edges_.column(lists_[slot].edges), lists_[slot].edges.count};
  }
  [[nodiscard]] auto lanes_of(std::uint32_t slot) const {
    return edges_of(slot) |
           std::views::transform([this](const Edge& edge) { return lane(edge.id); });
  }
  /// The ids of the constraints in which it counts as a wall.
  [[nodiscard]] std::span<const std::uint32_t> anchors_of(std::uint32_t slot) const {
    return {anchors_.column(lists_[slot].anchors), lists_[slot].anchors.count};
  }
  void prefetch_lists(std::uint32_t slot) const { prefetch(&lists_[slot]); }
  [[nodiscard]] std::size_t size() const { return entries_.size() - free_ids_.size(); }
  /// More than any id.
  [[nodiscard]] std::size_t id_count() const { return entries_.size(); }
  [[nodiscard]] bool holds(std::uint32_t id) const { return entries_[id].b != none; }
  [[nodiscard]] std::size_t bytes() const;

  /// Calls `visit` with the id of each link.
  void for_each_link(auto visit) const {
    for (std::uint32_t colour = 0; colour < colours_.used; ++colour) {
      for (std::uint32_t place = 0; place < colours_.items[colour].counts.back(); ++place)
        visit(lane_at(colour, BlockKind::links, place)[&DiskBlock::id]);
    }
  }

  /// Calls `visit` with the lanes of each colour and kind but links, in order of colour.
  void for_each_run(auto visit) const {
    for (std::uint32_t colour = 0; colour < colours_.used; ++colour) {
      for (const BlockKind kind : {BlockKind::disks, BlockKind::hulls, BlockKind::manifolds}) {
        const std::uint32_t count = colours_.items[colour].counts[static_cast<std::size_t>(kind)];
        if (count != 0) visit(LaneRun{lane_at(colour, kind, 0).block, kind, 0, count});
      }
    }
  }

  /// Calls `visit` with the id of each constraint between two bodies, links aside.
  void for_each_between(std::uint32_t a, std::uint32_t b, auto visit) const {
    const auto search = [&](std::uint32_t from, std::uint32_t to, bool anchored_only) {
      for (const Edge& edge : edges_of(from)) {
        if (edge.other == to && !edge.link && (!anchored_only || edge.anchored)) visit(edge.id);
      }
    };
    if (edges_of(b).size() < edges_of(a).size()) std::swap(a, b);
    search(a, b, false);
    if (!anchors_of(a).empty()) search(b, a, true);
  }

 private:
  /// A block is nothing but rows of lanes.
  struct alignas(DiskBlock) Row {
    std::array<std::byte, sizeof(Lanes)> bytes;
  };
  /// By kind.
  static constexpr std::array<std::size_t, 4> block_rows{
      sizeof(DiskBlock) / sizeof(Row), sizeof(HullBlock) / sizeof(Row),
      sizeof(ManifoldBlock) / sizeof(Row), sizeof(DiskBlock) / sizeof(Row)};
  /// By kind, and untyped so that finding a lane takes no branch.
  struct Colour {
    std::array<Array<Row>, 4> rows;
    std::array<std::uint32_t, 4> counts{};
  };
  /// Keeps the memory of colours that a restore leaves unused.
  struct Colours {
    Colours() = default;
    Colours(const Colours&) = default;
    Colours(Colours&&) = default;
    Colours& operator=(const Colours& other);
    Colours& operator=(Colours&&) = default;
    ~Colours() = default;

    std::vector<Colour> items;
    std::uint32_t used = 0;
  };
  struct Lists {
    Block edges;
    Block anchors;
  };

  [[nodiscard]] Lane lane_at(std::uint32_t colour, BlockKind kind, std::uint32_t place) const {
    const auto index = static_cast<std::size_t>(kind);
    const Row* const first =
        colours_.items[colour].rows[index].data() + place / block_lanes * block_rows[index];
    return {reinterpret_cast<DiskBlock*>(const_cast<Row*>(first)), place % block_lanes, kind};
  }
  void add_edge(std::uint32_t slot, Edge edge);
  void remove_edge(std::uint32_t slot, std::uint32_t colour);

  Colours colours_;
  Array<Entry> entries_;  ///< By id.
  std::vector<std::uint32_t> free_ids_;
  Array<Lists> lists_ = Array<Lists>(4);  ///< By slot, from the sides on.
  BlockPool<Edge> edges_;
  BlockPool<std::uint32_t> anchors_;
};

}  // namespace shove::detail
