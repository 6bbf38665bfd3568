#pragma once

#include <set>
#include <string>
#include <vector>

#include "testing/suite.hpp"
#include "ui/action_queue.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Goes through a suite's failures, from the largest error down, and accepts them.
class Review {
 public:
  Review(Workbench& bench, ActionQueue& actions, Files& files, Panes& panes, Scenery& scenery,
         Suite& suite)
      : bench_(bench),
        actions_(actions),
        files_(files),
        panes_(panes),
        scenery_(scenery),
        suite_(suite) {}

  /// The failing file that is open, or null.
  [[nodiscard]] const SuiteCase* file() const;
  /// Its failure that is on show, or null.
  [[nodiscard]] const SuiteEntry* entry() const;

  /// Opens the file at that failure, or at its largest, with its bodies selected.
  void show(const Acceptance& place);
  /// To the next or the previous failure.
  void move(int direction);
  void skip_file();

  /// These two go on to the next failure.
  void accept_entry();
  void accept_file();
  void accept_ticked();
  void take_back();

  /// Those of `ticked` that still fail.
  [[nodiscard]] std::vector<Acceptance> ticked_files() const;
  std::set<std::string> ticked;  ///< Paths.

 private:
  /// Every failure in order. A file that fails with no entry has one place.
  [[nodiscard]] std::vector<Acceptance> places() const;
  /// None at the end of the list.
  [[nodiscard]] std::optional<Acceptance> neighbour(int direction, bool in_other_file) const;
  void accept(const std::vector<Acceptance>& acceptances, const std::optional<Acceptance>& next);
  void refuse_unsaved(const std::string& path) const;
  void reload_if_changed();

  Workbench& bench_;
  ActionQueue& actions_;
  Files& files_;
  Panes& panes_;
  Scenery& scenery_;
  Suite& suite_;
  std::optional<std::size_t> index_;  ///< Of the entry on show.
};

}  // namespace shove::editor
