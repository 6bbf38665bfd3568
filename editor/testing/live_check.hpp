#pragma once

#include <cstddef>

#include <shove/scene/check.hpp>

#include "document/document.hpp"
#include "testing/job.hpp"

namespace shove::editor {

/// Keeps the verdicts on a scene's expectations up to date, without holding up a frame.
class LiveCheck {
 public:
  void update(const ScenePtr& scene);
  [[nodiscard]] bool busy() const { return job_.running(); }
  [[nodiscard]] float progress() const { return job_.progress(); }
  /// Null until this very expectation has been judged. While busy() it is of an earlier scene.
  [[nodiscard]] const scene::Verdict* verdict(const scene::Scene& scene, std::size_t index) const;

 private:
  ScenePtr asked_;
  ScenePtr judged_;
  scene::Report report_;
  Job job_;
};

}  // namespace shove::editor
