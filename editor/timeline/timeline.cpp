#include "timeline/timeline.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/edit.hpp>
#include <shove/scene/tracks.hpp>
#include "document/edits.hpp"

namespace shove::editor {

Timeline::Timeline(std::shared_ptr<const scene::Scene> scene, std::size_t checkpoint_budget)
    : scene_(std::move(scene)),
      scene_length_(scene::last_step(*scene_)),
      runner_(scene_),
      checkpoints_(runner_, checkpoint_budget) {
  log_.record(runner_);
}

void Timeline::set_scene(std::shared_ptr<const scene::Scene> scene) {
  if (scene == scene_) return;
  int shared = last_shared_step(*scene_, *scene);
  // Keyframes have put the bodies back since then, which they will not do in the new scene.
  if (log_.divergence() && has_keyframes(*scene_))
    shared = std::min(shared, *log_.divergence() - 1);
  if (shared < 0) {
    std::vector<std::string> followed = trails_.names();
    *this = Timeline(std::move(scene), checkpoints_.budget());
    follow(std::move(followed));
    return;
  }
  scene_ = std::move(scene);
  scene_length_ = scene::last_step(*scene_);
  forget_after(shared);
}

void Timeline::take_in_growth(int unchanged_step) {
  scene_length_ = static_cast<int>(scene_->hashes.size()) - 1;
  if (step() >= unchanged_step) scripted_.reset();
  if (log_.last_step() > unchanged_step) forget_after(unchanged_step);
}

void Timeline::forget_after(int shared) {
  checkpoints_.forget_after(shared);
  log_.forget_after(shared);
  if (scene_->hashes.empty()) log_.forget_divergence();
  trails_.forget_after(shared);
  scripted_.reset();
  scout_.reset();
  tracer_.reset();
  trail_runner_.reset();
  if (traced_step_ > shared) traced_step_ = -1;
  if (step() > shared) {
    runner_ = resume_before(shared);
  } else {
    runner_.continue_with(scene_);
  }
}

int Timeline::length() const { return std::max(log_.last_step(), scene_length_); }

bool Timeline::seek(int target, Deadline deadline) {
  target = std::max(target, 0);
  if (target == step()) return true;
  scripted_.reset();
  if (target < step() || checkpoints_.before(target).step_index() > step() + 1) {
    runner_ = resume_before(target);
    trails_.record(runner_, target);
  }
  while (step() < target) {
    advance(runner_, target);
    if (deadline.passed()) break;
  }
  return step() == target;
}

const scene::Runner& Timeline::present() {
  if (script_at(*scene_, step()).empty() && count_steering(*scene_, step()) == 0) return runner_;
  if (!scripted_) {
    scene::Runner scripted = runner_;
    scripted.apply_script();
    scripted_ = std::move(scripted);
  }
  return *scripted_;
}

const Trace& Timeline::trace() {
  if (traced_step_ == step()) return trace_;
  if (step() == 0) {
    trace_ = {};
  } else {
    const int nearest = checkpoints_.before(step() - 1).step_index();
    if (!tracer_ || tracer_->step_index() >= step() || tracer_->step_index() < nearest)
      tracer_ = resume_before(step() - 1);
    while (tracer_->step_index() < step() - 1) tracer_->step();
    tracer_->step(trace_);
  }
  traced_step_ = step();
  static std::atomic<std::uint64_t> traces_made = 0;
  trace_serial_ = ++traces_made;
  return trace_;
}

bool Timeline::look_ahead(Deadline deadline) {
  const int goal = std::min(scene_length_, max_look_ahead);
  while (log_.last_step() < goal) {
    if (!scout_) scout_ = resume_before(log_.last_step());
    advance(*scout_, step());
    if (deadline.passed()) return false;
  }
  scout_.reset();
  return true;
}

void Timeline::follow(std::vector<std::string> names) {
  if (trails_.follow(std::move(names))) trail_runner_.reset();
}

bool Timeline::complete_trails(Deadline deadline) {
  trails_.record(runner_, step());
  while (const std::optional<int> gap = trails_.first_gap(step())) {
    if (!trail_runner_ || trail_runner_->step_index() >= *gap ||
        trail_runner_->step_index() < checkpoints_.before(*gap).step_index()) {
      trail_runner_ = resume_before(*gap);
      trails_.record(*trail_runner_, step());
    } else {
      advance(*trail_runner_, step());
    }
    if (deadline.passed()) return false;
  }
  trail_runner_.reset();
  return true;
}

scene::Runner Timeline::resume_before(int step) const {
  scene::Runner runner = checkpoints_.before(step);
  if (&runner.scene() != scene_.get()) runner.continue_with(scene_);
  return runner;
}

scene::Runner Timeline::replay_to(int step) const {
  scene::Runner runner = resume_before(step);
  while (runner.step_index() < step) runner.step();
  return runner;
}

void Timeline::check_stretch(int first, int last) const {
  if (first < 0 || first >= last || last > length())
    throw Error("A stretch runs from one step to a later one, within 0 to " +
                std::to_string(length()) + ".");
}

scene::Scene Timeline::stretch(int first, int last) const {
  check_stretch(first, last);
  scene::Scene part = replay_to(first).capture();
  const int steps = last - first;
  cut_script_after(part, steps - 1);
  const auto is_later = [&](const auto& item) { return item.step > steps; };
  std::erase_if(part.expect, is_later);
  std::erase_if(part.marks, is_later);
  cut_keyframes_after(part, steps);
  if (std::ssize(part.hashes) > steps) part.hashes.resize(steps + 1);
  return part;
}

void Timeline::advance(scene::Runner& runner, int trail_end) {
  runner.step();
  log_.record(runner);
  checkpoints_.offer(runner);
  trails_.record(runner, trail_end);
}

}  // namespace shove::editor
