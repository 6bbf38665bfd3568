#pragma once

#include <functional>
#include <string>
#include <vector>

namespace shove::editor {

struct Editor;

enum class DialogKind {
  none,
  unsaved,
  open,
  save_as,
  save_test,
  picture,
  suite,
  shortcuts,
  gallery,
  recover,
  overwrite,
  comments,
  shrinking
};

/// Whether the dialog shows a folder.
[[nodiscard]] inline bool browses(DialogKind kind) {
  return kind >= DialogKind::open && kind <= DialogKind::suite;
}

struct FolderEntry {
  std::string name;
  bool folder = false;
};

/// The modal dialog, of which there is at most one.
struct Dialog {
  DialogKind kind = DialogKind::none;
  std::function<void()> then;  ///< What the user set out to do, once the work is safe.
  std::string error;
  bool wants_focus = false;

  std::string folder;  ///< Empty: that of the document.
  std::vector<FolderEntry> entries;
  std::string name;      ///< Relative to the folder, or absolute.
  std::string replaces;  ///< The existing file that the user has been warned about.

  bool test_pins = true;
  bool test_poses = true;
  bool test_contacts = true;
  bool test_selection_only = false;
};

void show_dialog(Editor& editor, DialogKind kind);
void draw_dialog(Editor& editor);
/// For Enter: defers the lit button of a question, unless that would destroy something.
void confirm_dialog(Editor& editor);

/// Of the files that the dialog writes.
[[nodiscard]] const char* extension_for(DialogKind kind);
/// Gives the file dialog its first folder and name.
void start_browsing(Editor& editor);
/// Lists the folders and scene files in `folder`. Throws Error if it cannot be read.
void browse(Dialog& dialog, const std::string& folder);

}  // namespace shove::editor
