#include "step/tracing.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
#include "solver/island.hpp"
#include "solver/link.hpp"
#include "step/predict.hpp"

namespace shove::detail {
namespace {

TraceBody at_rest(const State& state, std::uint32_t slot) {
  const Body& body = state.bodies[slot];
  const Pose pose{body.position, state.details[slot].angle};
  return {state.id_of(slot),
          body.wall ? Activity::wall : Activity::asleep,
          state.details[slot].mass,
          pose,
          pose,
          pose,
          body.box(),
          state.swept_boxes[slot],
          0,
          0,
          turn_range_of(state, slot) * Vec2(-1, 1)};
}

TracePair pair_at(const State& state, const Placement& a, const Placement& b) {
  TracePair pair{state.id_of(a.slot), state.id_of(b.slot), separation_at(state, a, b)};
  if (role_of(state, a.slot, b.slot) != PairRole::solid) return pair;
  const auto give = [&](const Placement& body, std::uint32_t other, Vec2 normal) {
    if (!state.may_push(other, body.slot)) return Give{};
    const Give free = give_of(state, body, pair.separation.point, normal);
    if (free.turn == 0) return free;
    const Vec2 range = turn_range_of(state, body.slot) - body.turn;
    return (free.turn < 0 ? -range.x : range.y) > 0 ? free : Give{free.move, 0, free.move};
  };
  const Give of_a = give(a, b.slot, -pair.separation.normal);
  const Give of_b = give(b, a.slot, pair.separation.normal);
  if (const float total = of_a.total + of_b.total; total > 0) {
    pair.share_a = of_a.move / total;
    pair.share_b = of_b.move / total;
  }
  return pair;
}

/// One for each pair and for each link, with the constraints of its parts summed.
void trace_loads(const State& state, const Frame& frame, Trace& trace) {
  const auto solved = [&](std::uint32_t slot) { return final_place(state, frame, slot); };
  const auto middle_of_link = [&](std::uint32_t a, std::uint32_t b) {
    const std::array<Vec2, 2>& anchors = state.rules.at({a, b}).anchors;
    return (anchor_at(state, solved(a), anchors[0]) + anchor_at(state, solved(b), anchors[1])) /
           2.0F;
  };
  struct Sum {
    DVec2 push{0, 0};
    DVec2 friction{0, 0};
  };
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, Sum> sums;
  for (std::uint32_t slot = side_count; slot < state.bodies.size(); ++slot) {
    for (const ContactTable::Edge& edge : state.table.edges_of(slot)) {
      const Lane lane = state.table.lane(edge.id);
      if (lane.b() != slot || lane.load() <= 0) continue;
      const DVec2 normal = edge.other < slot ? lane.normal() : -lane.normal();
      Sum& sum =
          sums[{std::min(slot, edge.other), std::max(slot, edge.other), lane.has(trait::link)}];
      sum.push += normal * double{lane.load()};
      if (lane.manifold() != nullptr)
        sum.friction += perpendicular(normal) * double{lane[&ManifoldBlock::friction_impulse]};
    }
  }
  for (const auto& [key, sum] : sums) {
    const auto [a, b, link] = key;
    const Separation where = separation_at(state, solved(a), solved(b));
    const DVec2 normal = length(sum.push) > 0 ? sum.push / length(sum.push) : DVec2(where.normal);
    trace.loads.push_back({state.id_of(a), state.id_of(b),
                           link ? middle_of_link(a, b) : where.point, normal + 0.0,
                           load_of(static_cast<float>(dot(normal, sum.push + sum.friction))),
                           static_cast<float>(cross(normal, sum.friction)), link});
  }
}

/// Numbers the bodies that constraints join.
void number_islands(const State& state, Trace& trace) {
  std::vector<std::uint32_t> numbers(state.bodies.size());
  std::uint32_t count = 0;
  Island island;
  for (TraceBody& body : trace.bodies) {
    if (numbers[body.id.index] == 0 && !state.table.edges_of(body.id.index).empty()) {
      island.gather(state, body.id.index);
      ++count;
      for (const std::uint32_t slot : island.bodies) numbers[slot] = count;
    }
    body.island = numbers[body.id.index];
  }
}

/// The plain sweep, on x alone: orders the bodies and pairs, and counts the intervals that overlap.
void sweep(const State& state, Trace& trace) {
  std::vector<std::pair<float, std::uint32_t>> order;
  order.reserve(trace.bodies.size());
  for (std::uint32_t i = 0; i < trace.bodies.size(); ++i) {
    order.emplace_back(trace.bodies[i].reach.min.x, i);
  }
  std::sort(order.begin(), order.end());
  const std::vector<TraceBody> by_slot = trace.bodies;
  std::vector<std::size_t> ranks(state.bodies.size(), 0);
  trace.x_overlaps = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    TraceBody& body = trace.bodies[i] = by_slot[order[i].second];
    body.sweep_end = static_cast<std::size_t>(
        std::upper_bound(order.begin(), order.end(), std::pair(body.reach.max.x, none)) -
        order.begin());
    trace.x_overlaps += body.sweep_end - i - 1;
    ranks[body.id.index] = i + 1;
  }
  std::ranges::stable_sort(trace.pairs, {}, [&](const TracePair& pair) {
    const std::size_t a = ranks[pair.a.index];
    const std::size_t b = ranks[pair.b.index];
    return a == 0 ? std::pair(b, a) : std::pair(std::min(a, b), std::max(a, b));
  });
}

void clear(Trace& trace) {
  trace.bodies.clear();
  trace.pairs.clear();
  trace.pushes.clear();
  trace.events.clear();
  trace.loads.clear();
}

}  // namespace

void trace_step(const State& state, const Frame& frame, const PushLog& log, Trace& trace) {
  clear(trace);
  Nearby near;
  Buffer<CachedPair> neighbours;
  const auto moved = [&](std::uint32_t slot) { return predicted_place(state, slot); };
  const auto add_pair = [&](std::uint32_t a, std::uint32_t b) {
    // Any others were only looked at to end their contacts.
    if (overlaps(state.swept_boxes[a], state.swept_boxes[b]))
      trace.pairs.push_back(pair_at(state, moved(a), moved(b)));
  };
  state.for_each_body([&](std::uint32_t slot) {
    TraceBody& traced = trace.bodies.emplace_back(at_rest(state, slot));
    const std::uint32_t index = state.awake_indices[slot];
    for (const CachedPair& pair : neighbours_of(state, slot, near, neighbours)) {
      const bool senses = state.bodies[slot].sensor;
      if ((index != none || state.awake_indices[pair.other] != none) &&
          (senses == state.bodies[pair.other].sensor ? pair.other < slot : senses) &&
          role_of(state, slot, pair.other) == (senses ? PairRole::sensor : PairRole::solid))
        add_pair(std::min(slot, pair.other), std::max(slot, pair.other));
    }
    if (index == none) return;
    const Turn turn = frame.turn_of(index);
    traced.activity = Activity::awake;

    traced.turn_room += Vec2(turn.solved, -turn.solved);
    traced.moved = {moved(slot).position, traced.start.angle + moved(slot).turn};
    traced.end = {final_position(state, frame, index), traced.start.angle + turn.solved};
    traced.box = shifted(moved(slot).turn != 0 ? local_box_of(state, slot, moved(slot).turn)
                                               : state.bodies[slot].local_box,
                         traced.moved.position);
  });
  trace.pushes = log.pushes();
  number_islands(state, trace);
  trace_loads(state, frame, trace);

  std::ranges::stable_sort(trace.pushes, {}, [](const TracePush& push) {
    return std::tuple(push.stage < Stage::soft, push.stage, push.iteration);
  });
  sweep(state, trace);
}

void survey(const State& state, Trace& trace) {
  clear(trace);
  state.for_each_body([&](std::uint32_t slot) {
    TraceBody& traced = trace.bodies.emplace_back(at_rest(state, slot));
    traced.reach = traced.box;
    if (traced.activity == Activity::asleep) traced.activity = Activity::awake;
  });
  Nearby near;
  Buffer<CachedPair> neighbours;
  for_each_box_overlap(state, near, neighbours, [&](std::uint32_t a, std::uint32_t b) {
    trace.pairs.push_back(
        pair_at(state, {a, state.bodies[a].position}, {b, state.bodies[b].position}));
  });
  sweep(state, trace);
}

}  // namespace shove::detail
