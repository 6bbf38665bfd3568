#include "ui/dialog.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "storage/shared_bug.hpp"

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

bool ends_in(const fs::path& file, std::string_view ending) {
  return same_words(file.extension().string(), ending);
}

}  // namespace

bool is_listed(const fs::path& file, DialogKind kind) {
  return suits(file, kind) ||
         (kind == DialogKind::open && (ends_in(file, ".tmx") || ends_in(file, ".tmj") ||
                                       ends_in(file, ".ldtk") || is_page(file)));
}

bool suits(const fs::path& file, DialogKind kind) {
  if (kind == DialogKind::page) return is_page(file);
  if (kind == DialogKind::animation) return ends_in(file, ".gif");
  return kind == DialogKind::picture ? ends_in(file, ".png")
                                     : ends_in(file, ".json") || ends_in(file, ".shove");
}

const char* Dialog::usual_ending() const {
  if (kind == DialogKind::picture) return ".png";
  if (kind == DialogKind::animation) return ".gif";
  if (kind == DialogKind::page) return ".html";
  return bench.scene().tracks.data ? ".shove" : ".json";
}

void Dialog::show(DialogKind next) {
  if (next != DialogKind::palette) bench.play(0);
  row = 0;
  // A run that is still growing cannot be the document of a file.
  kind = next == DialogKind::save_as && bench.shows_game() ? DialogKind::save_stretch : next;
  then = {};
  error.clear();
  replaces.clear();
  wants_focus = true;
  name.clear();
  const auto ten_seconds =
      static_cast<int>(10 * bench.timeline().arrived().world().settings().steps_per_second);
  last_step = bench.step() > 0 ? bench.step() : bench.timeline().length();
  first_step = std::max(last_step - ten_seconds, 0);
  if (!browses(kind)) return;
  const Document& document = bench.document();
  const fs::path file = origin_of(document);
  const std::string stem = !file.empty()              ? file.stem().string()
                           : document.title().empty() ? "scene"
                                                      : "game";
  const char* suffix = file != document.path()      ? "-scene"
                       : file.empty()               ? ""
                       : document.is_excerpt()      ? "-shrunk"
                       : document.is_of_recording() ? "-edited"
                                                    : "";
  name = stem + suffix + usual_ending();
  if (kind == DialogKind::save_test) name = stem + "-test" + usual_ending();
  if (kind == DialogKind::save_stretch) name = stem + "-stretch" + usual_ending();
  if (kind == DialogKind::animation) name = stem + usual_ending();
  if (kind == DialogKind::picture || kind == DialogKind::page)
    name = stem + "-step-" + std::to_string(bench.step()) + usual_ending();
  if (kind == DialogKind::open || kind == DialogKind::compare || kind == DialogKind::suite)
    name.clear();
  test_selection_only &= !bench.selection().names().empty();
  if (folder.empty()) folder = file.has_parent_path() ? file.parent_path().string() : ".";
  // It may have been removed since, and the work must still find a place.
  std::error_code ignored;
  fs::path place = fs::absolute(folder, ignored);
  while (place.has_relative_path() && !fs::is_directory(place, ignored))
    place = place.parent_path();
  browse(place.empty() ? "/" : place.string());
}

void Dialog::browse(const std::string& place) {
  std::error_code failure;
  const fs::path path = fs::canonical(place, failure);
  std::vector<FolderEntry> found;
  if (path.has_relative_path()) found.push_back({"..", true});
  if (!failure) {
    for (fs::directory_iterator entry(path, failure); !failure && entry != fs::end(entry);
         entry.increment(failure)) {
      std::error_code unreadable;
      const bool is_folder = entry->is_directory(unreadable);
      std::string file = entry->path().filename().string();
      if (file.starts_with('.') || !(is_folder || is_listed(file, kind))) continue;
      found.push_back({std::move(file), is_folder});
    }
  }
  if (failure) throw Error(place + ": " + failure.message());
  std::sort(found.begin(), found.end(), [](const FolderEntry& a, const FolderEntry& b) {
    return a.folder != b.folder ? a.folder : a.name < b.name;
  });
  folder = path.string();
  entries = std::move(found);
  error.clear();
}

}  // namespace shove::editor
