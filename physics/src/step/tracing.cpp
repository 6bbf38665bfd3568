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
          state.swept_boxes[slot]};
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
}

}  // namespace

void trace_step(const State& state, const Frame& frame, const PushLog& log, Trace& trace) {
  clear(trace);
  Nearby near;
  std::vector<CachedPair> neighbours;
  const auto moved = [&](std::uint32_t slot) { return predicted_place(state, frame, slot); };
  const auto add_pair = [&](std::uint32_t a, std::uint32_t b) {
    // Any others were only looked at to end their contacts.
    if (overlaps(state.swept_boxes[a], state.swept_boxes[b]))
      trace.pairs.push_back(
          {state.id_of(a), state.id_of(b), separation_at(state, moved(a), moved(b))});
  };
  state.for_each_body([&](std::uint32_t slot) {
    TraceBody& traced = trace.bodies.emplace_back(at_rest(state, slot));
    const std::uint32_t index = state.awake_indices[slot];
    for (const CachedPair& pair : neighbours_of(state, slot, near, neighbours)) {
      if (!state.bodies[slot].sensor) break;
      if ((index != none || state.awake_indices[pair.other] != none) &&
          role_of(state, slot, pair.other) == Role::sensor)
        add_pair(std::min(slot, pair.other), std::max(slot, pair.other));
    }
    if (index == none) return;
    const Turn turn = frame.turn_of(index);
    traced.activity = Activity::awake;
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
  // Islands share no body, so their pushes can be interleaved freely.
  std::ranges::stable_sort(trace.pushes, {}, [](const TracePush& push) {
    return std::pair(push.stage, push.iteration);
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
    trace.pairs.push_back({state.id_of(a), state.id_of(b), separation_of(state, a, b)});
  });
  sweep(state, trace);
}

}  // namespace shove::detail
