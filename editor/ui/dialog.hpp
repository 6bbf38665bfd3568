#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "testing/job.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

enum class DialogKind {
  none,
  unsaved,
  unsaved_run,
  open,
  compare,
  save_as,
  save_test,
  save_stretch,
  picture,
  animation,
  page,
  suite,
  shortcuts,
  palette,
  gallery,
  recover,
  overwrite,
  comments,
  isolate,
  shrinking
};

/// Whether the dialog shows a folder.
[[nodiscard]] inline bool browses(DialogKind kind) {
  return kind >= DialogKind::open && kind <= DialogKind::suite;
}

/// Whether it asks for a file to write.
[[nodiscard]] inline bool saves(DialogKind kind) {
  return kind >= DialogKind::save_as && kind <= DialogKind::page;
}

struct FolderEntry {
  std::string name;
  bool folder = false;
};

/// The modal dialog, of which there is at most one.
struct Dialog {
  Viewer& bench;
  DialogKind kind = DialogKind::none;
  std::function<void()> then;  ///< What the user set out to do, once the work is safe.
  std::string error;
  bool wants_focus = false;

  std::string folder;  ///< Empty: that of the document.
  std::vector<FolderEntry> entries;
  std::string name;      ///< Relative to the folder, or absolute.
  std::string replaces;  ///< The existing file that the user has been warned about.
  int row = 0;           ///< The command that is marked in the palette.

  int first_step = 0;  ///< Of a stretch.
  int last_step = 0;

  bool test_pins = true;
  bool test_poses = true;
  bool test_contacts = true;
  bool test_selection_only = false;

  std::size_t bodies_at_first = 0;  ///< Of a scene that is shrinking.
  std::atomic<std::size_t> bodies_left = 0;

  Job job;  ///< Long work that lasts only as long as the dialog.
  bool was_drawn = false;

  /// What a name gets that has no ending which suits.
  [[nodiscard]] const char* usual_ending() const;
  /// Pauses, unless it is the palette. A file dialog gets its first folder and name.
  void show(DialogKind next);
  /// Lists the folders and scene files there. Throws Error if it cannot be read.
  void browse(const std::string& place);
};

/// Whether the dialog writes files with that ending.
[[nodiscard]] bool suits(const std::filesystem::path& file, DialogKind kind);
/// Whether it lists them.
[[nodiscard]] bool is_listed(const std::filesystem::path& file, DialogKind kind);

}  // namespace shove::editor
