#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/dialog.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// What is to be done between frames, and what came of it.
///
/// Panels only read the workbench while they draw, and change it through defer(). So the frame
/// that they share stays valid, and an error cannot unwind through ImGui.
class ActionQueue {
 public:
  ActionQueue(const Viewer& bench, Dialog& dialog) : bench_(bench), dialog_(dialog) {}

  /// Attempts the action between frames.
  void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }
  [[nodiscard]] bool pending() const { return !deferred_.empty(); }
  void run_deferred();
  /// If the action throws, the message is shown in the dialog or the window.
  void attempt(const std::function<void()>& action);

  std::string error;   ///< Stays over the viewport until dismissed.
  std::string loss;    ///< What the last edit took with it. Likewise, or until the next edit.
  std::string notice;  ///< Stays in the status bar until the next command.

 private:
  const Viewer& bench_;
  Dialog& dialog_;
  std::vector<std::function<void()>> deferred_;
};

}  // namespace shove::editor
