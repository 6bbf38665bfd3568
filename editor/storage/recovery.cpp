#include "storage/recovery.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <shove/scene/file.hpp>
#include <shove/scene/paths.hpp>

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

std::string copy_in(const std::string& folder, bool compact) {
  return folder + (compact ? "/scene.shove" : "/scene.json");
}
std::string scene_in(const std::string& folder) {
  std::error_code ignored;
  return copy_in(folder, fs::exists(copy_in(folder, true), ignored));
}
std::string origin_in(const std::string& folder) { return folder + "/origin"; }
std::string game_mark_in(const std::string& folder) { return folder + "/game"; }

std::string original_path(const std::string& folder) {
  std::error_code ignored;
  return fs::exists(origin_in(folder), ignored) ? scene::read_file(origin_in(folder)) : "";
}

}  // namespace

void Recovery::keep(const Document& document) {
  if (!document.modified()) {
    forget();
    return;
  }
  if (kept_ == document.scene()) return;
  make_own_folder();
  // Recovered work must not be saved over such a file any more than other work.
  const std::string path = document.spares_file() ? "" : document.path();
  scene::write_file(origin_in(own_.path), path.empty() ? "" : fs::absolute(path).string());
  const bool compact = document.scene()->tracks.data != nullptr;
  scene::save(*document.scene(), copy_in(own_.path, compact));
  std::error_code ignored;
  fs::remove(copy_in(own_.path, !compact), ignored);
  fs::remove(game_mark_in(own_.path), ignored);
  kept_ = document.scene();
}

void Recovery::keep_run(const scene::Scene& run) {
  make_own_folder();
  scene::write_file(game_mark_in(own_.path), "");
  scene::save(run, copy_in(own_.path, true));
}

void Recovery::make_own_folder() {
  if (std::error_code ignored; own_.lock && fs::exists(own_.path, ignored)) return;
  remove(own_);
  scene::make_private_folders(root_);
  std::random_device random;
  const std::string path = root_ + '/' + std::to_string(std::uint64_t{random()} << 32U | random());
  scene::make_private_folders(path);
  own_ = {path, platform::lock_folder(path)};
  if (!own_.lock) throw Error(path + ": cannot be locked");
}

void Recovery::forget() {
  remove(own_);
  kept_.reset();
}

std::optional<Recovery::Orphan> Recovery::find_orphan() {
  std::vector<std::pair<fs::file_time_type, std::string>> copies;
  std::error_code failure;
  for (fs::directory_iterator entry(root_, failure); !failure && entry != fs::end(entry);
       entry.increment(failure)) {
    const std::string folder = entry->path().string();
    std::error_code missing;
    const auto time = fs::last_write_time(scene_in(folder), missing);
    if (!missing) {
      copies.emplace_back(time, folder);
    } else if (!fs::is_empty(folder, missing)) {
      // Nothing is written to a folder before it is locked, so an empty one may be in the making.
      Folder unfinished{folder, platform::lock_folder(folder)};
      if (!fs::exists(scene_in(folder), missing) && !missing) remove(unfinished);
    }
  }
  std::sort(copies.rbegin(), copies.rend());
  for (const auto& copy : copies) {
    if (!orphan_.lock) orphan_ = {copy.second, platform::lock_folder(copy.second)};
  }
  if (!orphan_.lock) return std::nullopt;
  return Orphan{original_path(orphan_.path), fs::exists(game_mark_in(orphan_.path), failure)};
}

Document Recovery::recover() {
  Document document(scene::load(scene_in(orphan_.path)), original_path(orphan_.path));
  document.mark_unsaved();
  std::error_code ignored;  // A missing file counts as the oldest.
  if (fs::last_write_time(document.path(), ignored) >
      fs::last_write_time(scene_in(orphan_.path), ignored))
    document.mark_changed_on_disk();
  forget();
  own_ = std::exchange(orphan_, {});
  kept_ = document.scene();
  return document;
}

void Recovery::discard_orphan() { remove(orphan_); }

void Recovery::remove(Folder& folder) {
  if (!folder.lock) return;
  std::error_code ignored;
  fs::remove_all(folder.path, ignored);
  folder = {};
}

}  // namespace shove::editor
