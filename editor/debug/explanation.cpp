#include "debug/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "debug/step_walk.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

template <typename Key>
Total& total_for(std::vector<Total>& totals, Key Total::* member, Key key) {
  const auto found = std::ranges::find(totals, key, member);
  if (found != totals.end()) return *found;
  totals.emplace_back().*member = key;
  return totals.back();
}

/// Adds the sum of the loads' moves to the neighbours that pressed its way.
void share_out_loads(const Trace& trace, std::vector<Total>& neighbours) {
  std::vector<Vec2> pressed;
  Vec2 sum{0, 0};
  for (const Total& total : neighbours) {
    Vec2& own = pressed.emplace_back(0, 0);
    for (const Cause& cause : total.causes) {
      if (trace.pushes[cause.push].load != 0) own += cause.move;
    }
    sum += own;
  }
  float along = 0;
  for (const Vec2 own : pressed) along += std::max(dot(own, sum), 0.0F);
  for (std::size_t index = 0; along > 0 && index < pressed.size(); ++index)
    neighbours[index].move += sum * (std::max(dot(pressed[index], sum), 0.0F) / along);
}

void sort_by_size(std::vector<Total>& totals, const TraceBody& body) {
  const float rim = length(size_of(body.box)) / 2;
  const float rounding = 1e-5F * shorter_side(body.box);
  std::ranges::stable_sort(totals, std::greater{}, [&](const Total& total) {
    const float size = length(total.move) + std::abs(total.turn) / degrees_per_radian * rim;
    return std::pair(size > rounding ? size : 0, total.load);
  });
}

}  // namespace

Vec2 Explanation::remainder() const {
  Vec2 sum = own_motion;
  for (const Total& total : by_neighbour) sum += total.move;
  return displacement - sum;
}

const TraceBody* find_traced(const Trace& trace, BodyId body) {
  const auto found = std::ranges::find(trace.bodies, body, &TraceBody::id);
  return found != trace.bodies.end() ? &*found : nullptr;
}

std::optional<Explanation> explain(const Trace& trace, BodyId body) {
  const TraceBody* traced = find_traced(trace, body);
  if (!traced) return std::nullopt;
  const Pose start = traced->start;
  Explanation why{start.position, traced->moved.position - start.position,
                  traced->end.position - start.position,
                  std::remainder(traced->moved.angle - start.angle, 360.0F),
                  std::remainder(traced->end.angle - start.angle, 360.0F)};
  for (std::size_t index = 0; index < trace.pushes.size(); ++index) {
    const TracePush& push = trace.pushes[index];
    if (!moves(push, body)) continue;
    const Cause cause = push.b == body ? Cause{index, push.a, push.move_b, push.turn_b}
                                       : Cause{index, push.b, push.move_a, push.turn_a};
    why.causes.push_back(cause);
    Total& neighbour = total_for(why.by_neighbour, &Total::other, cause.other);
    Total& stage = total_for(why.by_stage, &Total::stage, push.stage);
    for (Total* total : {&neighbour, &stage}) {
      total->causes.push_back(cause);
      total->turn += cause.turn;
    }
    stage.move += cause.move;
    if (push.load == 0) neighbour.move += cause.move;
  }
  share_out_loads(trace, why.by_neighbour);
  for (const TraceLoad& load : trace.loads) {
    if (load.a == body || load.b == body)
      total_for(why.by_neighbour, &Total::other, load.a == body ? load.b : load.a).load +=
          load.load;
  }
  sort_by_size(why.by_neighbour, *traced);
  sort_by_size(why.by_stage, *traced);
  return why;
}

}  // namespace shove::editor
