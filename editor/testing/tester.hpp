#pragma once

#include <cstddef>
#include <string>
#include <vector>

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

struct SuiteCase {
  enum class State { waiting, passed, failed };

  std::string path;
  std::string name;  ///< Relative to the suite's folder.
  State state = State::waiting;
  std::string failures;
  int step = 0;  ///< Of the first failure, as are the bodies.
  std::vector<std::string> bodies;
};

/// Checks every scene below a folder, as `shove test` does.
class Suite {
 public:
  /// Throws Error, and keeps the old cases, if the folder cannot be read or has no scenes.
  void run(const std::string& folder);
  void update() { job_.poll(); }
  void stop() { job_.cancel(); }

  [[nodiscard]] bool busy() const { return job_.running(); }
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] const std::vector<SuiteCase>& cases() const { return cases_; }
  [[nodiscard]] std::size_t count(SuiteCase::State state) const;

 private:
  void run_from(std::size_t first);

  std::string folder_;
  std::vector<SuiteCase> cases_;
  Job job_;
};

}  // namespace shove::editor
