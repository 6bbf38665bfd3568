#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <shove/scene/check.hpp>

#include "testing/job.hpp"

namespace shove::editor {

/// An expectation that fails.
struct SuiteEntry {
  std::size_t index = 0;  ///< In its scene.
  std::string summary;
  scene::Verdict verdict;
  bool acceptable = false;  ///< See can_accept.
};

struct SuiteCase {
  enum class State { waiting, passed, failed, unreadable };

  std::string path;
  std::string name;  ///< Relative to the suite's folder.
  State state = State::waiting;
  std::string failures;
  int step = 0;  ///< Of the first failure, as are the bodies.
  std::vector<std::string> bodies;
  std::string stamp;                  ///< Of the file, as it was judged.
  std::vector<SuiteEntry> entries{};  ///< The largest error first.
  bool replays = true;                ///< False for a recording whose hashes differ.
  float rank = 0;  ///< The largest error when it was judged, which accepting an entry leaves alone.
};

/// Of one file: an entry's index, or none for all of them.
struct Acceptance {
  std::string path;
  std::optional<std::size_t> index{};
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

  /// Those that fail, from the largest error down.
  [[nodiscard]] std::vector<const SuiteCase*> failing() const;

  /// Writes the actual values into the files, as one act, and returns how many. Limits stay. Throws
  /// Error, before any is written, if a file has changed since it was judged.
  std::size_t accept(std::span<const Acceptance> acceptances);
  [[nodiscard]] bool can_take_back() const { return !history_.empty(); }
  /// The files of the last acceptance.
  [[nodiscard]] std::vector<std::string> last_accepted() const;
  /// Gives those their old bytes. One that has changed since is left alone, and named in an Error.
  void take_back();

 private:
  struct Replaced {
    SuiteCase test;  ///< As it was.
    std::string old_bytes;
    std::string new_bytes;
  };

  void start_batch();
  /// Null if the folder has no such file.
  [[nodiscard]] SuiteCase* case_of(const std::string& path);

  std::string folder_;
  std::vector<SuiteCase> cases_;
  std::set<std::size_t> queued_;  ///< Into `cases_`.
  std::vector<std::vector<Replaced>> history_;
  Job job_;
};

}  // namespace shove::editor
