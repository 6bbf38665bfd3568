#include "workbench/explainer.hpp"

#include <algorithm>
#include <utility>

#include "debug/meeting.hpp"
#include "debug/stages.hpp"
#include "debug/text.hpp"

namespace shove::editor {
namespace {

/// As far back as the trails have both bodies.
std::vector<PosePair> paths_of(const Timeline& timeline, const std::vector<std::string>& names) {
  std::vector<PosePair> path;
  for (int step = timeline.step(); step >= timeline.step() - Trails::length; --step) {
    const std::optional<Pose> a = timeline.trails().pose(names[0], step);
    const std::optional<Pose> b = timeline.trails().pose(names[1], step);
    if (!a || !b) break;
    path.push_back({*a, *b});
  }
  std::ranges::reverse(path);
  return path;
}

std::string meeting_of(const Frame& frame) {
  const ShownBody& a = *frame.find(frame.selected[0]);
  const ShownBody& b = *frame.find(frame.selected[1]);
  const std::string both = a.look->name + " and " + b.look->name;
  if (const std::string why = why_no_push(*frame.runner, a.id, b.id); !why.empty())
    return both + " do not collide. " + why;

  const Separation now = frame.in_focus(a.id) && frame.in_focus(b.id)
                             ? frame.focus->separation
                             : separation(a.def.shape, a.def.pose(), b.def.shape, b.def.pose());
  const float noise = frame.noise_between(a.id, b.id, now.point);
  if (now.distance > noise)
    return both + " would collide, but there is a gap of " + brief(now.distance) + ".";
  return both + " collide. They " +
         (now.depth() > noise ? "overlap by " + brief(now.depth()) + "." : "touch.") +
         limits_on_push(*frame.runner, a.id, b.id);
}

}  // namespace

std::string Explainer::crossing_of(const Frame& frame) {
  const Timeline& timeline = bench_.timeline();
  const ShownBody& a = *frame.find(frame.selected[0]);
  const ShownBody& b = *frame.find(frame.selected[1]);
  const std::vector<std::string> names{a.look->name, b.look->name};
  const std::optional<Crossing> crossing =
      find_crossing(a.def.shape, b.def.shape, paths_of(timeline, names), timeline.step());
  if (!crossing) return "";
  Crossing start = *crossing;
  start.last_step = start.first_step;
  if (known_.scene != bench_.running_scene() || known_.names != names || known_.crossing != start) {
    known_ = {bench_.running_scene(), names, start,
              why_crossed(timeline.replay_to(start.first_step - 1), names[0], names[1], start)};
  }
  if (known_.reason.empty()) return "";
  const bool holds_still = known_.reason == why_no_push(*frame.runner, a.id, b.id);
  return describe(*crossing) + (holds_still ? "" : " As of then: " + known_.reason);
}

const Findings& Explainer::findings() {
  // Trails, which tell of a crossing, fill in without a new revision.
  if (revision_ == bench_.revision()) return findings_;
  if (!bench_.busy()) revision_ = bench_.revision();
  const Frame& frame = bench_.frame();
  const Trace* trace = frame.selected.empty() ? nullptr : bench_.trace_if_cheap();
  const auto subject = trace ? std::pair(bench_.timeline().trace_serial(), frame.selected.front())
                             : decltype(subject_){};
  const bool known = std::exchange(subject_, subject) == subject;
  if (!known) findings_ = {};
  findings_.crossing = frame.selected.size() == 2 ? crossing_of(frame) : "";
  findings_.meeting = frame.selected.size() == 2 ? meeting_of(frame) : "";
  if (!trace || known) return findings_;

  const scene::Runner& runner = bench_.timeline().arrived();
  const BodyId body = frame.selected.front();
  findings_.motion = explain(*trace, runner.world(), body);
  findings_.blockage = find_blockage(*trace, runner.world(), body);
  findings_.jammed = jammed_infinite_mass(*trace, body);
  const std::optional<Explanation>& motion = findings_.motion;
  if (findings_.blockage) {
    findings_.hindrance = describe(*findings_.blockage, runner);
  } else if (motion && motion->displacement == Vec2{0, 0} && motion->turn == 0 &&
             motion->causes.empty()) {
    findings_.hindrance =
        why_at_rest(runner.world().body(body), find_traced(*trace, body)->activity);
  } else if (!motion && runner.world().contains(body)) {
    findings_.hindrance = why_at_rest(runner.world().body(body), Activity::asleep);
  }
  if (motion) findings_.steering = steering_of(*motion, runner);
  return findings_;
}

std::string Explainer::name_of(const Total& total) const {
  if (by_stage) return editor::name_of(total.stage);
  return bench_.timeline().arrived().name(total.other);
}

}  // namespace shove::editor
