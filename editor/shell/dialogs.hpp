#pragma once

#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/persistence.hpp"
#include "ui/shrinking.hpp"
#include "ui/watch.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// What the dialogs act on.
struct DialogWindow {
  Viewer& bench;
  ActionQueue& actions;
  Commands& commands;
  Dialog& dialog;
  Files& files;
  Persistence& persistence;
  Shrinking& shrinking;
  Watch& watch;
};

void draw_dialog(DialogWindow& window);
/// For Enter: defers the lit button of a question, unless that would destroy something.
void confirm_dialog(DialogWindow& window);

}  // namespace shove::editor
