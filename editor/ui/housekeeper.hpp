#pragma once

#include <optional>
#include <string>

#include "storage/preferences.hpp"
#include "storage/recovery.hpp"

namespace shove::editor {

struct Editor;

/// What the editor does on disk unasked: preferences, autosave, and watching the open file.
class Housekeeper {
 public:
  /// Restores the layout from `folder`, and offers any work that a crash left there. Without this
  /// call nothing is read or written but the open file.
  void move_in(Editor& editor, const std::string& folder);
  /// Does what is due at this time, in seconds. True if the window has something new to show.
  bool tend(Editor& editor, double now);
  /// For a deliberate exit: the copy of unsaved work goes too.
  void move_out(Editor& editor);

  void recover(Editor& editor);
  void discard_orphan(Editor& editor);

  Preferences preferences;
  std::optional<Recovery::Orphan> orphan;
  bool conflict = false;  ///< The file changed on disk, and so did the scene here.

 private:
  void offer_orphan(Editor& editor);
  void remember(Editor& editor);
  void watch_file(Editor& editor);

  std::string preferences_file_;
  Preferences written_;
  std::optional<Recovery> recovery_;
  double due_ = 0;
  bool autosave_fails_ = false;
};

}  // namespace shove::editor
