#include "step/tracing.hpp"

#include <algorithm>
#include <utility>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"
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

void trace_loads(const State& state, const Frame& frame, Trace& trace) {
  const auto solved = [&](std::uint32_t slot) -> Placement {
    const std::uint32_t index = state.awake_indices[slot];
    if (index == none) return {slot, state.bodies[slot].position};
    return {slot, final_position(state, frame, index), frame.turn_of(index).solved};
  };
  for (std::uint32_t i = 0; i < frame.constraints.size(); ++i) {
    const Constraint& pair = frame.constraints[i];
    if (pair.impulse <= 0) continue;
    const Placement a = solved(pair.slot_a);
    const Placement b = solved(pair.slot_b);
    const bool link = pair.has(Constraint::link);
    const float load = load_of(pair.impulse);
    trace.loads.push_back(
        {state.id_of(a.slot), state.id_of(b.slot),
         link ? (a.position + b.position) / 2.0F : separation_at(state, a, b).point, pair.normal,
         load,
         pair.has(Constraint::coupled) ? frame.grips[i].friction * (load - pair.correction) : 0,
         link});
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
  const auto moved = [&](std::uint32_t slot) { return predicted_place(state, frame, slot); };
  const auto add_pair = [&](std::uint32_t a, std::uint32_t b) {
    // Any others were only looked at to end their contacts.
    if (overlaps(state.swept_boxes[a], state.swept_boxes[b]))
      trace.pairs.push_back(pair_at(state, moved(a), moved(b)));
  };
  state.for_each_body([&](std::uint32_t slot) {
    TraceBody& traced = trace.bodies.emplace_back(at_rest(state, slot));
    const std::uint32_t index = state.awake_indices[slot];
    for (const CachedPair& pair : neighbours_of(state, slot, near, neighbours)) {
      if (!state.bodies[slot].sensor) break;
      if ((index != none || state.awake_indices[pair.other] != none) &&
          (slot < pair.other || !state.bodies[pair.other].sensor) &&
          role_of(state, slot, pair.other) == PairRole::sensor)
        add_pair(std::min(slot, pair.other), std::max(slot, pair.other));
    }
    if (index == none) return;
    const Turn turn = frame.turn_of(index);
    traced.activity = Activity::awake;
    if (frame.solver_indices[index] != 0) traced.island = frame.island_of[index] + 1;
    traced.turn_room += Vec2(turn.solved, -turn.solved);
    traced.moved = {moved(slot).position, traced.start.angle + turn.predicted};
    traced.end = {final_position(state, frame, index), traced.start.angle + turn.solved};
    traced.box = shifted(turn.predicted != 0 ? local_box_of(state, slot, turn.predicted)
                                             : state.bodies[slot].local_box,
                         traced.moved.position);
  });
  for (const Constraint& pair : frame.constraints) {
    if (!pair.has(Constraint::link | Constraint::retired)) add_pair(pair.slot_a, pair.slot_b);
  }
  for (const PushLog::Entry& entry : log.entries()) {
    if (entry.island == none || frame.islands[entry.island].live)
      trace.pushes.push_back(entry.push);
  }
  trace_loads(state, frame, trace);
  // Islands share no body, so their pushes can be interleaved freely.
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
  for_each_box_overlap(state, [&](std::uint32_t a, std::uint32_t b) {
    trace.pairs.push_back(
        pair_at(state, {a, state.bodies[a].position}, {b, state.bodies[b].position}));
  });
  sweep(state, trace);
}

}  // namespace shove::detail
