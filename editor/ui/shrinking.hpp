#pragma once

#include <shove/scene/shrink.hpp>

#include "testing/live_check.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Cuts the scene down on a thread, under a dialog. The result is one undo step.
struct Shrinking {
  Workbench& bench;
  ActionQueue& actions;
  Dialog& dialog;
  Panes& panes;
  Scenery& scenery;
  const LiveCheck& live;

  /// To what its first failure needs.
  void shrink(scene::Causes causes);
  /// To what affects the selection in the dialog's stretch.
  void isolate();
};

}  // namespace shove::editor
