#pragma once

#include <optional>

#include <shove/scene/sweep.hpp>

#include "document/document.hpp"
#include "testing/job.hpp"

namespace shove::editor {

/// Keeps one sweep up to date with the scene, without holding up a frame.
class LiveSweep {
 public:
  /// Throws Error, and keeps the old sweep, if the scene has no such number or nothing to check.
  void start(const ScenePtr& scene, const scene::Variation& variation);
  void forget();
  /// Sweeps again after any edit but that of the varied number. It ends when that number or the
  /// last expectation goes, or with the Error of a run.
  void update(const ScenePtr& scene);

  /// Null while there is no sweep.
  [[nodiscard]] const scene::Variation* variation() const {
    return variation_ ? &*variation_ : nullptr;
  }
  /// It has no trials while busy().
  [[nodiscard]] const scene::Sweep& result() const { return result_; }
  /// What the scene has now.
  [[nodiscard]] float value() const { return value_; }
  [[nodiscard]] bool busy() const { return job_.running(); }
  [[nodiscard]] float progress() const { return job_.progress(); }

  std::optional<float> pointed_at;  ///< The value of the trial that stands out in the view.

 private:
  std::optional<scene::Variation> variation_;
  ScenePtr seen_;
  ScenePtr swept_;  ///< At the low end of the range.
  scene::Sweep result_;
  float value_ = 0;
  Job job_;
};

}  // namespace shove::editor
