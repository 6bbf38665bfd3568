// The part of Files that takes what is picked or dropped.

#include <filesystem>
#include <utility>

#include <shove/scene/file.hpp>

#include "platform/host.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

/// Those that the Open dialog would list, among the paths and below them.
std::vector<fs::path> openable_among(const std::vector<std::string>& paths) {
  std::vector<fs::path> found(paths.begin(), paths.end());
  for (const std::string& path : paths) {
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(path, failure); !failure && entry != fs::end(entry);
         entry.increment(failure))
      found.push_back(entry->path());
  }
  std::erase_if(found, [](const fs::path& file) {
    std::error_code unknown;
    return !is_listed(file, DialogKind::open) || !is_regular_file(file, unknown);
  });
  std::ranges::sort(found);
  return found;
}

}  // namespace

void Files::choose(DialogKind kind) {
  if constexpr (platform::in_browser) {
    platform::pick_files(kind == DialogKind::suite, static_cast<int>(kind));
  } else if (kind == DialogKind::open) {
    unless_work_is_lost([this] { dialog.show(DialogKind::open); });
  } else {
    dialog.show(kind);
  }
}

void Files::open_picked(DialogKind kind, const std::vector<std::string>& paths) {
  if (kind == DialogKind::suite) return run_suite(paths.front());
  if (kind == DialogKind::compare) return compare_with_file(paths.front());
  std::error_code unknown;
  const bool is_folder = fs::is_directory(paths.front(), unknown);
  if (paths.size() == 1 && !is_folder) {
    try {
      return open_file(paths.front());
    } catch (const Error& error) {
      if (!platform::in_browser || is_page(paths.front()) || !scene::is_map(paths.front())) throw;
      throw Error(std::string(error.what()) +
                  "\nA page sees only the files that you give it. If the map names others, drop "
                  "its whole folder here.");
    }
  }
  std::vector<fs::path> choices = openable_among(paths);
  if (choices.empty()) throw Error("There is no scene, recording or map in what you gave.");
  const auto is_other = [](const fs::path& file) { return is_page(file) || !scene::is_map(file); };
  if (!std::ranges::all_of(choices, is_other)) {
    std::erase_if(choices, is_other);
  } else if (paths.size() == 1) {
    return run_suite(paths.front());
  }
  if (choices.size() == 1) return open_file(choices.front().string());
  unless_work_is_lost([this, folder = choices.front().parent_path().string()] {
    dialog.folder = folder;
    dialog.show(DialogKind::open);
  });
}

void Files::open_bug(const SharedBug& bug, bool asked) {
  // On a desktop that name may be another file's, which a save must not replace unasked.
  Document document(bug.scene, platform::in_browser ? fs::absolute(bug.name).string() : "");
  dialog.kind = DialogKind::none;
  const auto show = [this, document, viewpoint = bug.viewpoint] {
    open(document);
    sharing.go_to(viewpoint);
  };
  asked ? show() : unless_work_is_lost(show);
}

}  // namespace shove::editor
