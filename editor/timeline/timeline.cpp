#include "timeline/timeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <atomic>
#include "document/edits.hpp"

namespace shove::editor {
namespace {

/// The last step that both scenes arrive at alike: -1 if even their starts differ.
int last_shared_step(const scene::Scene& a, const scene::Scene& b) {
  if (a.settings != b.settings || a.state != b.state || a.bodies != b.bodies || a.pairs != b.pairs)
    return -1;
  // Hashes that come back with an undo must be checked from the start.
  if (!b.hashes.empty() && a.hashes != b.hashes) return -1;
  const auto [in_a, in_b] =
      std::mismatch(a.script.begin(), a.script.end(), b.script.begin(), b.script.end());
  constexpr int never = std::numeric_limits<int>::max();
  return std::min(in_a == a.script.end() ? never : in_a->step,
                  in_b == b.script.end() ? never : in_b->step);
}

}  // namespace

Timeline::Timeline(std::shared_ptr<const scene::Scene> scene, std::size_t checkpoint_budget)
    : scene_(std::move(scene)),
      scene_length_(scene::last_step(*scene_)),
      runner_(scene_),
      checkpoints_(runner_, checkpoint_budget) {
  log_.record(runner_);
}

void Timeline::set_scene(std::shared_ptr<const scene::Scene> scene) {
  if (scene == scene_) return;
  const int shared = last_shared_step(*scene_, *scene);
  if (shared < 0) {
    std::vector<std::string> followed = trails_.names();
    *this = Timeline(std::move(scene), checkpoints_.budget());
    follow(std::move(followed));
    return;
  }
  scene_ = std::move(scene);
  scene_length_ = scene::last_step(*scene_);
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
  if (script_at(*scene_, step()).empty()) return runner_;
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

void Timeline::advance(scene::Runner& runner, int trail_end) {
  runner.step();
  log_.record(runner);
  checkpoints_.offer(runner);
  trails_.record(runner, trail_end);
}

}  // namespace shove::editor
