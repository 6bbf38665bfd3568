#include "storage/recovery.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <shove/scene/file.hpp>

#include "system/files.hpp"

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
  std::error_code ignored;
  if (!own_.lock || !fs::exists(own_.path, ignored)) {
    remove(own_);
    scene::system::make_private_folders(root_);
    std::random_device random;
    const std::string path =
        root_ + '/' + std::to_string(std::uint64_t{random()} << 32U | random());
    scene::system::make_private_folders(path);
    own_ = {path, platform::lock_folder(path)};
    if (!own_.lock) throw Error(path + ": cannot be locked");
  }
  // Recovered work must not be saved over a recording any more than other work.
  const std::string path = document.is_of_recording() ? "" : document.path();
  scene::write_file(origin_in(own_.path), path.empty() ? "" : fs::absolute(path).string());
  const bool compact = document.scene()->tracks.data != nullptr;
  scene::save(*document.scene(), copy_in(own_.path, compact));
  fs::remove(copy_in(own_.path, !compact), ignored);
  kept_ = document.scene();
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
    std::error_code missing;
    const auto time = fs::last_write_time(scene_in(entry->path().string()), missing);
    if (!missing) copies.emplace_back(time, entry->path().string());
  }
  std::sort(copies.rbegin(), copies.rend());
  for (const auto& copy : copies) {
    if (!orphan_.lock) orphan_ = {copy.second, platform::lock_folder(copy.second)};
  }
  if (!orphan_.lock) return std::nullopt;
  return Orphan{original_path(orphan_.path)};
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
