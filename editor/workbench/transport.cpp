#include "workbench/transport.hpp"

#include <algorithm>

#include "workbench/frame.hpp"

namespace shove::editor {
namespace {

/// A slow frame loses time rather than making the next one slower still.
constexpr double max_frame_seconds = 0.1;
/// How many steps walk() searches for a push.
constexpr int max_walk_steps = 600;
constexpr double max_walk_seconds = 2;

}  // namespace

const Trace* Transport::trace_if_cheap() {
  const bool runs = direction_ != 0 || seeking();
  const bool large = timeline_.arrived().world().body_count() > live_trace_limit;
  return timeline_.step() == 0 || (runs && large) ? nullptr : &trace();
}

void Transport::update(double seconds, Deadline deadline) {
  try {
    if (direction_ != 0 && !seeking()) {
      const float rate = timeline_.arrived().world().settings().steps_per_second;
      owed_steps_ += std::min(seconds, max_frame_seconds) * speed * rate;
      const int steps = static_cast<int>(owed_steps_);
      owed_steps_ -= steps;
      const int room = horizon() - target_;
      following_ = shows_game() && direction_ > 0 && (following_ || steps >= room);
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
               (!may_look_ahead() || timeline_.look_ahead(deadline));
    if (timeline_.log().last_step() != logged) ++revision_;
  } catch (...) {
    target_ = timeline_.step();
    play(0);
    settled_ = true;
    throw;
  }
}

bool Transport::busy() const { return direction_ != 0 || seeking() || !settled_; }

void Transport::play(int direction) {
  if (direction != 0) before_moving();
  direction_ = direction;
  following_ = false;
  owed_steps_ = 0;
  if (direction != 0) {
    moment_.reset();
    hit_.reset();
  }
  changed();
}

void Transport::go_to(int step) {
  before_moving();
  play(0);
  target_ = std::clamp(step, 0, horizon());
  moment_.reset();
  hit_.reset();
}

void Transport::step_by(int direction) {
  go_to(moment_ && direction > 0 ? target_ : target_ + direction);
}

void Transport::show(Moment moment) {
  arrive();
  if (target_ == 0 || moment.item >= moments_in(timeline_.trace(), moment.phase)) return;
  play(0);
  moment_ = moment;
}

bool Transport::walk(Stride stride, int direction) {
  before_moving();
  arrive();
  play(0);
  std::optional<Moment> from = moment_;
  const Deadline deadline(max_walk_seconds);
  const int first = !moment_ && direction > 0 ? target_ + 1 : target_;
  for (int n = 0, step = first; n < max_walk_steps && step > 0 && step <= horizon();
       ++n, step += direction) {
    timeline_.seek(step);
    if (const auto stop = next_stop(timeline_.trace(), from, stride, direction, walked_body())) {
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

void Transport::arrive() {
  if (!seeking()) return;
  changed();
  timeline_.seek(target_);
}

void Transport::play_forwards(int steps, Deadline deadline) {
  for (; steps > 0; --steps) {
    before_step();
    changed();
    timeline_.seek(++target_);
    hit_ = after_step();
    if (hit_) return play(0);
    if (deadline.passed()) return;
  }
}

void Transport::take_in_growth(int unchanged_step) {
  timeline_.take_in_growth(unchanged_step);
  settled_ = false;
  if (target_ < unchanged_step) return;
  if (target_ > unchanged_step) moment_.reset();
  target_ = std::min(target_, horizon());
  changed();
}

void Transport::follow_game() {
  // From nearby it plays there, so that no breakpoint is passed over.
  constexpr int nearby_steps = 60;
  if (horizon() - target_ > nearby_steps) go_to(horizon());
  play(1);
  following_ = true;
}

}  // namespace shove::editor
