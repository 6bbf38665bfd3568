#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "testing/job.hpp"

namespace shove::editor {

struct SuiteCase {
  enum class State { waiting, passed, failed, unreadable };

  std::string path;
  std::string name;  ///< Relative to the suite's folder.
  State state = State::waiting;
  std::string failures;
  int step = 0;  ///< Of the first failure, as are the bodies.
  std::vector<std::string> bodies;
  std::string stamp;  ///< Of the file, as it was judged.
};

/// Checks every scene below a folder, as `shove test` does.
class Suite {
 public:
  /// Throws Error, and keeps the old cases, if the folder cannot be read or has no scenes.
  void run(const std::string& folder);
  void update() { job_.poll(); }
  /// Judges again the cases whose files have been written since.
  void check_changed_files();
  void stop() {
    job_.cancel();
    queued_.clear();
  }

  [[nodiscard]] bool busy() const { return job_.running(); }
  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] const std::vector<SuiteCase>& cases() const { return cases_; }
  [[nodiscard]] std::size_t count(SuiteCase::State state) const;

 private:
  void start_batch();

  std::string folder_;
  std::vector<SuiteCase> cases_;
  std::set<std::size_t> queued_;  ///< Into `cases_`.
  Job job_;
};

}  // namespace shove::editor
