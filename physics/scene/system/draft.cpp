#include "system/draft.hpp"

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace shove::scene::system {
namespace {

/// Drafts take the lowest free number, so the search for old ones ends at a gap this long.
constexpr int longest_gap = 8;

[[noreturn]] void throw_last_error() { throw std::system_error(errno, std::generic_category()); }

std::filesystem::path draft_in(const std::filesystem::path& folder, int number) {
  return folder / (".shove-draft-" + std::to_string(number));
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  for (int number = 0, gap = 0; gap < longest_gap; ++number) {
    std::error_code unknown;
    gap = exists(draft_in(folder, number), unknown) ? 0 : gap + 1;
    if (gap == 0) remove_if_abandoned(draft_in(folder, number));
  }
}

}  // namespace

void write_all(std::FILE* file, std::string_view bytes) {
  if (file == nullptr) throw_last_error();
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) throw_last_error();
  if (std::fflush(file) != 0) throw_last_error();
}

void write_to_disk(File file, std::string_view bytes) {
  write_all(file.get(), bytes);
  if (!sync_file(file.get()) || std::fclose(file.release()) != 0) throw_last_error();
}

Draft::Draft(const std::filesystem::path& folder) {
  remove_abandoned_drafts(folder);
  for (int number = 0;; ++number) {
    path_ = draft_in(folder, number);
    file_ = open_file(path_, "wbx");
    if (!file_ && errno != EEXIST) throw_last_error();
    if (std::optional<File> claim = file_ ? claim_file(file_.get(), path_) : std::nullopt) {
      claim_ = std::move(*claim);
      return;
    }
  }
}

Draft::~Draft() {
  file_.reset();
  if (std::error_code ignored; !path_.empty()) remove(path_, ignored);
}

bool Draft::take_access_of(const std::filesystem::path& model) {
  const bool has_owner = copy_owner(model, file_.get());
  permissions(path_, status(model).permissions());
  return has_owner;
}

void Draft::write(std::string_view bytes) { write_to_disk(std::move(file_), bytes); }

void Draft::publish(const std::filesystem::path& target) {
  rename(path_, target);
  path_.clear();
  if (!sync_folder(folder_of(target))) throw_last_error();
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

}  // namespace shove::scene::system
