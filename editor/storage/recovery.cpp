#include "storage/recovery.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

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

Recovery::~Recovery() {
  for (const int lock : {own_.lock, orphan_.lock}) {
    if (lock >= 0) close(lock);
  }
}

void Recovery::keep(const Document& document) {
  if (!document.modified()) {
    forget();
    return;
  }
  if (kept_ == document.scene()) return;
  std::error_code ignored;
  if (own_.lock < 0 || !fs::exists(own_.path, ignored)) {
    remove(own_);
    scene::system::make_private_folders(root_);
    std::string path = root_ + "/XXXXXX";
    if (mkdtemp(path.data())) own_ = claim(path);
    if (own_.lock < 0) throw Error(root_ + ": " + std::generic_category().message(errno));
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
    const auto time = fs::last_write_time(scene_in(entry->path()), missing);
    if (!missing) copies.emplace_back(time, entry->path());
  }
  std::sort(copies.rbegin(), copies.rend());
  for (const auto& copy : copies) {
    if (orphan_.lock < 0) orphan_ = claim(copy.second);
  }
  if (orphan_.lock < 0) return std::nullopt;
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

Recovery::Folder Recovery::claim(const std::string& path) {
  const int lock = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return {};
  if (flock(lock, LOCK_EX | LOCK_NB) == 0) return {path, lock};
  close(lock);
  return {};
}

void Recovery::remove(Folder& folder) {
  if (folder.lock < 0) return;
  std::error_code ignored;
  fs::remove_all(folder.path, ignored);
  close(std::exchange(folder, {}).lock);
}

}  // namespace shove::editor
