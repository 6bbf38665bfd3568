#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "storage/recovery.hpp"

namespace shove::editor {

/// The last runs of a watched game. Each that no file holds has a copy in crash recovery.
class GameRuns {
 public:
  static constexpr std::size_t most = 5;

  /// Without this call there are no copies.
  void keep_copies_in(std::string root) { root_ = std::move(root); }
  [[nodiscard]] bool keeps_copies() const { return !root_.empty(); }

  /// The run may go on growing. Beyond `most`, the oldest goes: one that a file holds, if any.
  void add(ScenePtr run, bool has_file);
  /// Null if there is none.
  [[nodiscard]] ScenePtr latest() const;
  /// The run before that one, or failing that the one before the latest. Null if there is none.
  [[nodiscard]] ScenePtr before(const ScenePtr& run) const;

  /// Those that no file holds whole, the latest first.
  [[nodiscard]] std::vector<ScenePtr> unsaved() const;
  /// The scene has been written to a file, and may be one of the runs.
  void note_saved(const scene::Scene& scene);
  /// Gives up all that are unsaved, with their copies.
  void discard();

  /// Brings the copies up to date on threads, using a tenth of the time at most. `now` is in
  /// seconds. Throws the Error of one that has failed. In a browser it does nothing.
  void update_copies(double now);
  /// The same at once, and waits for them.
  void finish_copies();

 private:
  /// How far a run has come: its number of hashes, and the last.
  using Progress = std::pair<std::size_t, std::uint64_t>;

  struct Run {
    ScenePtr scene;
    bool wanted = true;  ///< False if it needs no saving, however it grows.
    Progress saved;
    Progress copied;
    double due = 0;
    std::optional<Recovery> copy;
    std::future<double> writing;  ///< Gives its seconds. It uses `copy`, and so must end first.

    [[nodiscard]] bool is_unsaved() const;
    void drop_copy();
    /// Returns the seconds that it took. If it throws, the copy counts as out of date.
    double finish_writing();
  };

  void update_copy(Run& run);

  std::string root_;
  std::list<Run> runs_;  ///< The latest first.
};

}  // namespace shove::editor
