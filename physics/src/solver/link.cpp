#include "solver/link.hpp"

#include "solver/clearance.hpp"

namespace shove::detail {

Link::Link(const State& state, std::uint32_t id) : span(offset_of(state, state.table[id])) {
  const ConstraintKey& key = state.table[id];
  const Lane lane = state.table.lane(id);
  length = lane.radii();
  if (lane.has(trait::anchored)) {
    const std::array<Vec2, 2>& anchors = state.rules.at({key.a, key.b}).anchors;
    arms = {rotate(DVec2(anchors[0]), rotation_of(state.details[key.a].angle)),
            rotate(DVec2(anchors[1]), rotation_of(state.details[key.b].angle))};
    span += arms[1] - arms[0];
  }
  arms[0] -= DVec2(state.step_bodies[key.a].centre);
  arms[1] -= DVec2(state.step_bodies[key.b].centre);
}

double length_held(const State& state, Lane lane, const Link& link) {
  const auto yields = [&](std::uint32_t slot) { return state.bodies[slot].inverse_mass > 0; };
  const double start = std::max(length(link.span), link.length);
  return lane.is(status::crowded) || !(yields(lane.a()) || yields(lane.b()))
             ? start
             : std::min(start, link.length + lane.slop());
}

void aim_link(State& state, std::uint32_t id, const Link& link, Vec2 normal) {
  const Lane lane = state.table.lane(id);
  const double along = dot(DVec2(normal), link.span);
  lane[&DiskBlock::normal_x] = normal.x;
  lane[&DiskBlock::normal_y] = normal.y;
  lane.gap() = static_cast<float>(link.length + along);
  lane.bound() = static_cast<float>(length_held(state, lane, link) + along);
}

void prepare_link(State& state, std::uint32_t id) {
  const ConstraintKey& key = state.table[id];
  const Lane lane = state.table.lane(id);
  const Link link(state, id);
  const StepBody& a = state.step_bodies[key.a];
  const StepBody& b = state.step_bodies[key.b];
  const float give_a = lane[&DiskBlock::give_a] = lane.has(trait::fixed_a) ? 0 : a.inverse_mass;
  const float give = give_a + (lane[&DiskBlock::give_b] = b.inverse_mass);
  lane[&DiskBlock::mass] = give > 0 ? 1 / give : 0;
  lane[&DiskBlock::status] = b.core > 0 ? status::crowded : 0;
  const float slop = lane[&DiskBlock::slop] =
      slop_of(state.bodies[key.a], state.bodies[key.b]) +
      tolerance::rounding *
          static_cast<float>(link.length + largest(link.arms[0]) + largest(link.arms[1]));
  // One that starts too long may stay so, however far, but gets no longer.
  lane.floor() =
      std::min({static_cast<float>(link.length - length(link.span)) - 0.01F * slop,
                -tolerance::link_stretch * lane.radii(), -tolerance::sink * lane.width() - slop});
  const DVec2 end =
      link.span_after(state.moves[key.b].predicted - state.moves[key.a].predicted, 0, 0);
  aim_link(state, id, link, end != DVec2(0, 0) ? -end / length(end) : DVec2(1, 0));
}

bool is_solved(const State& state, std::uint32_t id) {
  const Lane lane = state.table.lane(id);
  const Link link(state, id);
  const double left = length_held(state, lane, link) - length(span_now(state, lane, link));
  return (lane.push() > 0 ? std::abs(left) : -left) <= lane.slop();
}

}  // namespace shove::detail
