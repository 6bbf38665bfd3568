#pragma once

#include "solver/clearance.hpp"
#include "solver/link.hpp"

namespace shove::detail {

/// A copy of one lane of the table, for scalar code. See contact_table.hpp for its equation.
struct Constraint {
  enum Flag : std::uint32_t {
    violated = 1U << 0U,  ///< By the moves that its bodies aim at.
    deep = 1U << 1U,      ///< A bad start, which yields to the clean constraints.
    at_wall = 1U << 2U,
    driven = 1U << 3U,     ///< One end is an infinite mass that moves, or a body that spins.
    immovable = 1U << 4U,  ///< No push moves either end.
    coupled = 1U << 5U,    ///< It has a Coupling.
    link = 1U << 6U,
    eased = 1U << 7U,
    fixed_a = 1U << 9U,  ///< See trait::fixed_a.
    fixed_b = 1U << 10U,
    hitch = 1U << 8U,  ///< A link whose rows hold both ways.
  };

  ConstraintKey key;
  std::uint32_t id = none;  ///< `none` for one of the two that keep a body on its axis.
  std::uint32_t a = 0;      ///< Solver bodies within the island; 0 for one that stays put.
  std::uint32_t b = 0;
  std::uint32_t flags = 0;
  std::uint32_t cover = none;  ///< The id of a constraint whose line it repeats. See Seams.
  Vec2 normal{1, 0};
  float gap = 0;        ///< DiskBlock::bound.
  float start_gap = 0;  ///< That, by the true shapes if the line may be far from them.
  float allowance = 0;  ///< What that has beyond the true gap.
  float slop = 0;
  float width = 0;
  float impulse = 0;

  /// Any of them.
  [[nodiscard]] bool has(std::uint32_t bits) const { return (flags & bits) != 0; }
  void set(std::uint32_t bits, bool on) { flags = (flags & ~bits) | (on ? bits : 0); }
  /// For a push that has no impulse of its own.
  void mark_as_pushing() { impulse = std::max(impulse, token_load); }
};

[[nodiscard]] inline Constraint constraint_of(const State& state, std::uint32_t id) {
  const Lane lane = state.table.lane(id);
  const float gap = lane.bound();
  Constraint constraint{.key = state.table[id],
                        .id = id,
                        .normal = lane.normal(),
                        .gap = gap,
                        .start_gap = gap,

                        .allowance = gap - lane.gap(),
                        .slop = lane.slop(),
                        .width = lane.width(),
                        .impulse = lane.push()};
  const ConstraintKey& key = constraint.key;
  if (key.link) {
    constraint.start_gap =
        static_cast<float>(lane.radii() - length(Link(state, id).span)) + constraint.allowance;
  } else if (gap < 0 && lane.is(status::moved)) {
    constraint.start_gap =
        static_cast<float>(closest(state, key.a, convex_of(state, key.a, key.part_a),
                                   convex_of(state, key.b, key.part_b), offset_of(state, key))
                               .distance);
  }
  // However slowly it is undone, a bad start yields to the clean constraints.
  constraint.set(Constraint::deep,
                 gap < 0 && !lane.is(status::moved) && is_deep(lane, lane.gap() + lane.softness()));
  constraint.set(Constraint::fixed_a, lane.has(trait::fixed_a));
  constraint.set(Constraint::fixed_b, lane.has(trait::fixed_b));
  constraint.set(Constraint::at_wall, lane.has(trait::at_wall));
  constraint.set(Constraint::link, lane.has(trait::link));
  constraint.set(Constraint::hitch, lane.has(trait::hitch) && !constraint.has(Constraint::deep));
  constraint.set(Constraint::eased, lane.has(trait::eased));
  constraint.set(Constraint::coupled, lane.has(trait::link) || lane.manifold() != nullptr);
  return constraint;
}

}  // namespace shove::detail
