// What a file dialog offers and lists.

#include <algorithm>
#include <filesystem>
#include <utility>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "ui/editor.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

bool is_listed(const fs::path& file, DialogKind kind) {
  const std::string extension = file.extension().string();
  const auto is = [&](std::string_view wanted) { return same_words(extension, wanted); };
  return is(extension_for(kind)) || (kind == DialogKind::open && (is(".tmx") || is(".tmj")));
}

}  // namespace

const char* extension_for(DialogKind kind) {
  return kind == DialogKind::picture ? ".png" : ".json";
}

void start_browsing(Editor& editor) {
  Dialog& dialog = editor.dialog;
  const DialogKind kind = dialog.kind;
  const Document& document = editor.bench.document();
  const fs::path file = origin_of(document);
  const std::string stem = file.empty() ? "scene" : file.stem().string();
  dialog.name = stem + (file == document.path() ? ".json" : "-scene.json");
  if (kind == DialogKind::save_test) dialog.name = stem + "-test.json";
  if (kind == DialogKind::picture)
    dialog.name = stem + "-step-" + std::to_string(editor.bench.step()) + ".png";
  if (kind == DialogKind::open || kind == DialogKind::suite) dialog.name.clear();
  dialog.test_selection_only &= !editor.bench.selection().names().empty();
  if (dialog.folder.empty()) dialog.folder = file.has_parent_path() ? file.parent_path() : ".";
  // It may have been removed since, and the work must still find a place.
  std::error_code ignored;
  fs::path folder = fs::absolute(dialog.folder, ignored);
  while (folder.has_relative_path() && !fs::is_directory(folder, ignored))
    folder = folder.parent_path();
  browse(dialog, folder.empty() ? "/" : folder.string());
}

void browse(Dialog& dialog, const std::string& folder) {
  std::error_code failure;
  const fs::path path = fs::canonical(folder, failure);
  std::vector<FolderEntry> entries;
  if (path.has_relative_path()) entries.push_back({"..", true});
  if (!failure) {
    for (fs::directory_iterator entry(path, failure); !failure && entry != fs::end(entry);
         entry.increment(failure)) {
      std::error_code unreadable;
      const bool is_folder = entry->is_directory(unreadable);
      std::string name = entry->path().filename().string();
      if (name.starts_with('.') || !(is_folder || is_listed(name, dialog.kind))) continue;
      entries.push_back({std::move(name), is_folder});
    }
  }
  if (failure) throw Error(folder + ": " + failure.message());
  std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) {
    return a.folder != b.folder ? a.folder : a.name < b.name;
  });
  dialog.folder = path.string();
  dialog.entries = std::move(entries);
  dialog.error.clear();
}

}  // namespace shove::editor
