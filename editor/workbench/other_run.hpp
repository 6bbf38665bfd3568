#pragma once

#include <optional>
#include <string>

#include "debug/comparison.hpp"
#include "testing/job.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// A second run that follows the workbench's through time and edits, to compare it with.
class OtherRun {
 public:
  explicit OtherRun(Viewer& bench) : bench_(bench) {}

  /// It lasts until another document is opened. Throws Error for a scene that cannot be played.
  void choose(ScenePtr scene, std::string title);
  void forget();
  /// Takes the workbench to the first step and body that differ, once the comparison is done.
  void go_to_parting() { wants_parting_ = true; }
  [[nodiscard]] bool chosen() const { return scene_ != nullptr; }
  [[nodiscard]] const std::string& title() const { return title_; }

  /// Throws Error, and forgets the run, if either cannot be played.
  void update(Deadline deadline);
  [[nodiscard]] bool busy() const { return job_.running() || seeking_ || wants_parting_; }

  /// Null until there is one. While busy() it may be of the scene before an edit.
  [[nodiscard]] const Comparison* comparison() const {
    return comparison_ ? &*comparison_ : nullptr;
  }
  /// At the workbench's step, with that step's script. Null if the run has no such step.
  [[nodiscard]] const scene::Runner* present() const { return present_; }

 private:
  void follow(Deadline deadline);

  Viewer& bench_;
  ScenePtr scene_;
  std::string title_;
  int opening_ = 0;
  std::optional<Timeline> timeline_;
  const scene::Runner* present_ = nullptr;
  bool seeking_ = false;
  bool wants_parting_ = false;
  ScenePtr compared_;  ///< The workbench's scene, when the job began.
  int steps_ = 0;
  int offset_ = 0;
  std::optional<Comparison> comparison_;
  Job job_;
};

}  // namespace shove::editor
