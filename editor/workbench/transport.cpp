// The Workbench's place in time.

#include <algorithm>
#include <utility>

#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// A slow frame loses time rather than making the next one slower still.
constexpr double max_frame_seconds = 0.1;
/// How many steps walk() searches for a push.
constexpr int max_walk_steps = 600;
constexpr double max_walk_seconds = 2;

}  // namespace

const Frame& Workbench::frame() {
  if (!frame_is_stale_) return frame_;
  const Choices choices{selection_, notes_, filter_};
  if (moment_) {
    const Trace& trace = timeline_.trace();
    show_moment(frame_, timeline_.arrived(), choices, trace, *moment_,
                std::exchange(framed_trace_, timeline_.trace_serial()) == timeline_.trace_serial());
  } else {
    framed_trace_ = 0;
    show_state(frame_, shown_runner(), timeline_.arrived().world(), choices,
               direction_ != 0 || seeking(), survey_);
    frame_.queries = scene::due_queries(timeline_.arrived());
  }
  frame_is_stale_ = false;
  return frame_;
}

const Trace* Workbench::trace_if_cheap() {
  const bool runs = direction_ != 0 || seeking();
  const bool large = timeline_.arrived().world().body_count() > live_trace_limit;
  return timeline_.step() == 0 || (runs && large) ? nullptr : &trace();
}

void Workbench::update(double seconds, Deadline deadline) {
  try {
    if (direction_ != 0 && !seeking()) {
      const float rate = timeline_.arrived().world().settings().steps_per_second;
      owed_steps_ += std::min(seconds, max_frame_seconds) * speed * rate;
      const int steps = static_cast<int>(owed_steps_);
      owed_steps_ -= steps;
      const int room = horizon() - target_;
      following_ = game_ && direction_ > 0 && (following_ || steps >= room);
      if (direction_ > 0) play_forwards(following_ ? room : std::min(steps, room), deadline);
      if (direction_ < 0) target_ = std::max(0, target_ - steps);
      if (direction_ < 0 && target_ == 0) play(0);
    }
    if (seeking()) {
      changed();
      if (!timeline_.seek(target_, deadline)) return;
    }
    if (settled_) return;
    const int logged = timeline_.log().last_step();
    settled_ = timeline_.complete_trails(deadline) &&
               (document_.in_gesture() || timeline_.look_ahead(deadline));
    if (timeline_.log().last_step() != logged) ++revision_;
  } catch (...) {
    target_ = timeline_.step();
    play(0);
    settled_ = true;
    throw;
  }
}

bool Workbench::busy() const { return direction_ != 0 || seeking() || !settled_; }

void Workbench::play(int direction) {
  if (direction != 0) commit_rehearsal();
  direction_ = direction;
  following_ = false;
  owed_steps_ = 0;
  if (direction != 0) {
    moment_.reset();
    hit_.reset();
  }
  changed();
}

void Workbench::go_to(int step) {
  commit_rehearsal();
  play(0);
  target_ = std::clamp(step, 0, horizon());
  moment_.reset();
  hit_.reset();
}

void Workbench::go_to(int step, const std::vector<std::string>& bodies) {
  go_to(step);
  select(Selection(bodies));
}

bool Workbench::go_to_deepest_overlap() {
  const int step = timeline_.log().deepest_step();
  if (step == 0) return false;
  go_to(step);
  arrive();
  const scene::Runner& runner = timeline_.arrived();
  const float depth = runner.world().stats().deepest_overlap;
  for (const Contact& contact : runner.world().contacts()) {
    if (contact.depth != depth) continue;
    select(Selection(contact.a == bounds_id
                         ? std::vector{runner.name(contact.b)}
                         : std::vector{runner.name(contact.a), runner.name(contact.b)}));
    break;
  }
  return true;
}

void Workbench::step_by(int direction) {
  go_to(moment_ && direction > 0 ? target_ : target_ + direction);
}

void Workbench::show(Moment moment) {
  arrive();
  if (target_ == 0 || moment.item >= moments_in(timeline_.trace(), moment.phase)) return;
  play(0);
  moment_ = moment;
}

bool Workbench::walk(Stride stride, int direction) {
  commit_rehearsal();
  arrive();
  play(0);
  std::optional<Moment> from = moment_;
  const Deadline deadline(max_walk_seconds);
  const int first = !moment_ && direction > 0 ? target_ + 1 : target_;
  for (int n = 0, step = first; n < max_walk_steps && step > 0 && step <= horizon();
       ++n, step += direction) {
    timeline_.seek(step);
    const auto& names = selection_.names();
    const BodyId body = names.empty() ? BodyId{} : timeline_.arrived().find(names.front());
    if (const auto stop = next_stop(timeline_.trace(), from, stride, direction, body)) {
      go_to(step);
      moment_ = stop;
      return true;
    }
    // The short strides pause between steps, where the scene can be edited.
    if (stride == Stride::moment || stride == Stride::phase) {
      go_to(direction > 0 ? step : step - 1);
      arrive();
      return true;
    }
    from.reset();
    if (deadline.passed()) break;
  }
  arrive();
  return false;
}

void Workbench::arrive() {
  if (!seeking()) return;
  changed();
  timeline_.seek(target_);
}

void Workbench::play_forwards(int steps, Deadline deadline) {
  for (; steps > 0; --steps) {
    if (pull_ && !game_) apply_pull();
    if (steering_) script_velocity("Steer", steering_->name, steering_->velocity);
    changed();
    timeline_.seek(++target_);
    for (const Breakpoint& breakpoint : notes_.breakpoints) {
      hit_ = check(breakpoint, timeline_.arrived());
      if (!hit_) continue;
      play(0);
      if (!document_.in_gesture()) select(Selection(hit_->bodies));
      return;
    }
    if (deadline.passed()) return;
  }
}

}  // namespace shove::editor
