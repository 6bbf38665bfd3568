#include "workbench/other_run.hpp"

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

namespace shove::editor {

void OtherRun::choose(ScenePtr scene, std::string title) {
  if (bench_.shows_game())
    throw Error("A run that is still growing cannot be compared. Stop watching first.");
  Timeline timeline(scene, Timeline::default_budget / 4);
  forget();
  timeline_ = std::move(timeline);
  scene_ = std::move(scene);
  title_ = std::move(title);
  opening_ = bench_.openings();
}

void OtherRun::forget() {
  job_.cancel();
  scene_ = compared_ = nullptr;
  present_ = nullptr;
  seeking_ = wants_parting_ = false;
  timeline_.reset();
  comparison_.reset();
}

void OtherRun::update(Deadline deadline) {
  if (opening_ != bench_.openings()) forget();
  try {
    if (chosen()) follow(deadline);
  } catch (...) {
    forget();
    throw;
  }
}

void OtherRun::follow(Deadline deadline) {
  job_.poll();
  const ScenePtr& own = bench_.running_scene();
  const int wanted = std::max(bench_.timeline().length(), default_compared_steps);
  if ((own != compared_ || wanted > steps_) && !bench_.document().in_gesture()) {
    // A run that grows as it plays would otherwise start the job again in every frame.
    steps_ = own == compared_ ? 2 * wanted : wanted;
    // An edit drops a recording's hashes, but not its place in time.
    if (!compared_ || !own->hashes.empty()) offset_ = aligned_offset(*own, *scene_);
    compared_ = own;
    job_.start([this, own, other = scene_,
                options = CompareOptions{steps_, 0, offset_}](const scene::Progress& progress) {
      return [this, result = compare(own, other, options, progress)] { comparison_ = result; };
    });
  }
  if (!job_.running() && std::exchange(wants_parting_, false) && comparison_ &&
      comparison_->parting) {
    bench_.go_to(comparison_->parting->step, {comparison_->parting->body});
    bench_.update(0, deadline);
  }
  const int step = bench_.timeline().step() - offset_;
  const bool exists = step >= 0 && (scene_->hashes.empty() || step < std::ssize(scene_->hashes));
  seeking_ = exists && !timeline_->seek(step, deadline);
  present_ = exists && !seeking_ ? &timeline_->present() : nullptr;
}

}  // namespace shove::editor
