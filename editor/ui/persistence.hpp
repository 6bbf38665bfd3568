#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "storage/preferences.hpp"
#include "storage/recovery.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/toolbox.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// What the editor does on disk unasked: preferences, autosave, and watching files.
class Persistence {
 public:
  Persistence(Workbench& bench, ActionQueue& actions, Dialog& dialog, Files& files,
              Preferences& preferences, Parts& parts, Panes& panes, Snapping& snapping,
              Toolbox& toolbox);

  /// Restores the layout from `folder`, and offers any work that a crash left there. Without this
  /// call nothing is read or written but the open file.
  void restore_from(const std::string& folder);
  /// Does what is due at this time, in seconds. True if the window has something new to show.
  bool update(double now);
  /// Brings the layout and the document's copy up to date at once. Throws Error.
  void keep_work();
  /// For a deliberate exit: the document's copy goes too, and those of unsaved runs stay.
  void shut_down();

  /// The folder with the copy of the document, or empty. Needs has_folder().
  [[nodiscard]] const std::string& own_copy() const { return recovery_->own_folder(); }
  [[nodiscard]] bool has_folder() const { return recovery_.has_value(); }
  /// Asks about the newest work that an editor left behind. False if there is none.
  bool offer_orphan();
  void recover();
  void discard_orphan();

  std::optional<Recovery::Orphan> orphan;

 private:
  void remember();
  void watch_file();

  Workbench& bench_;
  ActionQueue& actions_;
  Dialog& dialog_;
  Files& files_;
  Preferences& preferences_;
  /// What is remembered between runs, by name.
  std::map<std::string, std::variant<bool*, float*, Pane*>> choices_;
  std::string preferences_file_;
  Preferences written_;
  std::optional<Recovery> recovery_;
  double due_ = 0;
  bool autosave_fails_ = false;
};

}  // namespace shove::editor
