#include "workbench/inquiry.hpp"

#include <algorithm>
#include <utility>

#include "debug/meeting.hpp"
#include "debug/stages.hpp"
#include "debug/text.hpp"

namespace shove::editor {
namespace {

std::vector<Vec2> trail_of(const Timeline& timeline, const std::string& name) {
  const std::vector<std::string>& names = timeline.trails().names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return {};
  return timeline.trails().path(found - names.begin(), timeline.step());
}

std::string meeting_of(const Frame& frame, const Timeline& timeline) {
  const ShownBody& a = *frame.find(frame.selected[0]);
  const ShownBody& b = *frame.find(frame.selected[1]);
  const std::string both = a.look->name + " and " + b.look->name;
  if (const std::string why = why_no_push(*frame.runner, a.id, b.id); !why.empty())
    return both + " do not collide. " + why;
  if (const std::string why =
          why_jumped(*frame.runner, a.id, b.id, trail_of(timeline, a.look->name),
                     trail_of(timeline, b.look->name));
      !why.empty())
    return both + " missed each other. " + why;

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

const Findings& Inquiry::findings() {
  // Trails, which tell of a jump, fill in without a new revision.
  if (revision_ == bench_.revision()) return findings_;
  if (!bench_.busy()) revision_ = bench_.revision();
  const Frame& frame = bench_.frame();
  const Trace* trace = frame.selected.empty() ? nullptr : bench_.trace_if_cheap();
  const auto subject = trace ? std::pair(bench_.timeline().trace_serial(), frame.selected.front())
                             : decltype(subject_){};
  const bool known = std::exchange(subject_, subject) == subject;
  if (!known) findings_ = {};
  findings_.meeting = frame.selected.size() == 2 ? meeting_of(frame, bench_.timeline()) : "";
  if (!trace || known) return findings_;

  const scene::Runner& runner = bench_.timeline().arrived();
  const BodyId body = frame.selected.front();
  findings_.motion = explain(*trace, body);
  findings_.blockage = find_blockage(*trace, runner.world(), body);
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

std::string Inquiry::name_of(const Total& total) const {
  if (by_stage) return editor::name_of(total.stage);
  return total.other ? bench_.timeline().arrived().name(total.other) : "the solver";
}

}  // namespace shove::editor
