#include "step/tracing.hpp"

#include <algorithm>
#include <utility>

#include "narrow/body_geometry.hpp"
#include "narrow/turning.hpp"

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
          state.reaches[slot]};
}

/// Rule 3, on x alone: orders the bodies and pairs, and counts the intervals that overlap.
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

void trace_step(const State& state, Frame& frame, const PushLog& log, Trace& trace) {
  clear(trace);
  const auto moved = [&](std::uint32_t slot) {
    const Body& body = state.bodies[slot];
    if (state.strides[slot] == none) return Placement{slot, body.position};
    const Vec2 origin = frame.strides[state.strides[slot]].origin;
    const Turn turn = frame.turn_of(state.strides[slot]);
    return Placement{slot, origin + body.intended + swing_of(state, slot, origin, turn.intended),
                     turn.own};
  };
  state.for_each_body([&](std::uint32_t slot) {
    TraceBody& traced = trace.bodies.emplace_back(at_rest(state, slot));
    const Body& body = state.bodies[slot];
    const std::uint32_t stride = state.strides[slot];
    if (stride == none) return;
    const Turn turn = frame.turn_of(stride);
    traced.activity = Activity::awake;
    const float angle = body.turning ? turn.origin : traced.start.angle;
    traced.start = {frame.strides[stride].origin, angle};
    traced.moved = {moved(slot).position, angle + turn.intended};
    traced.end = {final_position(state, frame, stride), traced.end.angle + turn.solved};
    traced.box = shifted(body.turning ? local_box_of(state, slot, turn.own) : body.local_box,
                         traced.moved.position);
  });
  for (const Island& island : frame.islands) {
    if (!island.live) continue;
    for (const Pair& pair : frame.pairs_of(island)) {
      // The rest were only looked at to end their contacts.
      if (pair.role == Role::link || !overlaps(state.reaches[pair.a], state.reaches[pair.b]))
        continue;
      trace.pairs.push_back({state.id_of(pair.a), state.id_of(pair.b),
                             separation_at(state, moved(pair.a), moved(pair.b))});
    }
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
