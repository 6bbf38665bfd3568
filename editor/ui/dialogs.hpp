#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace shove::editor {

class Document;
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

  std::string folder;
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

/// Runs `action` at once if the document is unmodified, and otherwise after asking.
void unless_work_is_lost(Editor& editor, std::function<void()> action);
/// Saves, asking for a file if there is none. Then runs `action`, if given.
void save_then(Editor& editor, std::function<void()> action);

/// Saves to the document's file with no question, and goes on with Dialog::then.
void save_regardless(Editor& editor);

/// Of the files that the dialog writes.
[[nodiscard]] const char* extension_for(DialogKind kind);
/// Lists the folders and scene files in `folder`. Throws Error if it cannot be read.
void browse(Dialog& dialog, const std::string& folder);
/// Acts on the file dialog's name: enters a folder, warns of replacing, or opens or saves.
void accept_file(Editor& editor);

/// Opens a map, or a scene at that step and selection. It is read first, so that a bad one asks no
/// question.
void open_file(Editor& editor, const std::string& path, int step = 0,
               const std::vector<std::string>& bodies = {});
/// A folder is run as a suite.
void open_dropped(Editor& editor, const std::string& path);

struct GalleryScene {
  std::string name;
  std::string description;
  std::string_view json;
};

[[nodiscard]] const std::vector<GalleryScene>& gallery();
void draw_gallery(Editor& editor);

void copy_selection(Editor& editor);
/// Throws Error unless the clipboard holds a scene with bodies.
void paste_bodies(Editor& editor);

/// Its file, or else the map that it came from, or else empty.
[[nodiscard]] const std::string& origin_of(const Document& document);
/// That file's name without its folder, or "Untitled".
[[nodiscard]] std::string file_name(const Document& document);

}  // namespace shove::editor
