#include "system/files.hpp"

#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#include <io.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <shove/error.hpp>

namespace shove::scene {

namespace fs = std::filesystem;

namespace system {
namespace {

bool make_private_folder(const fs::path& folder) {
#ifdef _WIN32
  return _wmkdir(folder.c_str()) == 0;
#else
  return mkdir(folder.c_str(), S_IRWXU) == 0;
#endif
}

/// Only of the path itself, and not of where it leads.
std::optional<int> descriptor_at(const fs::path& path) {
  std::error_code unknown;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", unknown)) return std::nullopt;
  const std::string name = path.filename().string();
  int descriptor = 0;
  const auto [stop, error] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
  if (error != std::errc{} || stop != name.data() + name.size()) return std::nullopt;
  return descriptor;
}

int flags_of(std::string_view mode) {
  if (mode == "rb") return O_RDONLY;
  return O_WRONLY | O_CREAT | (mode == "ab" ? O_APPEND : mode == "wbx" ? O_EXCL : O_TRUNC);
}

/// Closes the descriptor if it fails.
File file_of(int descriptor, std::string_view mode) {
  if (descriptor < 0) return nullptr;
  const std::string access(mode.substr(0, 2));
#ifdef _WIN32
  File file(_fdopen(descriptor, access.c_str()));
  if (!file) _close(descriptor);
#else
  File file(fdopen(descriptor, access.c_str()));
  if (!file) close(descriptor);
#endif
  return file;
}

#ifndef _WIN32
bool is_file_at(int descriptor, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}
#endif

}  // namespace

fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; fs::is_symlink(path) && !descriptor_at(path); ++links) {
    if (links == most_links) throw std::system_error(ELOOP, std::generic_category());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

#ifdef _WIN32

File open_file(const fs::path& path, const char* mode) {
  return file_of(
      _wopen(path.c_str(), flags_of(mode) | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE), mode);
}

// Here an open file cannot be removed. Its age covers the moment between closing and renaming it.
std::optional<File> claim_file(std::FILE* /*file*/, const fs::path& /*path*/) { return File(); }

void remove_if_abandoned(const fs::path& path) {
  std::error_code failure;
  const fs::file_time_type written = fs::last_write_time(path, failure);
  if (!failure && fs::file_time_type::clock::now() - written > std::chrono::minutes(1))
    fs::remove(path, failure);
}

File open_descriptor(int descriptor) { return file_of(_dup(descriptor), "wb"); }
bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool sync_folder(const fs::path& /*folder*/) { return true; }
bool copy_owner(const fs::path& /*model*/, std::FILE* /*file*/) { return true; }

const char* const home_variable = "LOCALAPPDATA";

fs::path state_home() {
  const wchar_t* home = _wgetenv(fs::path(home_variable).c_str());
  return home != nullptr ? home : L"";
}

#else

File open_file(const fs::path& path, const char* mode) {
  return file_of(open(path.c_str(), flags_of(mode) | O_CLOEXEC, 0666), mode);
}

File open_descriptor(int descriptor) {
  return file_of(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
}

std::optional<File> claim_file(std::FILE* file, const fs::path& path) {
  // Where a file system has no locks, nothing is ever taken for abandoned.
  const bool taken = flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (taken || !is_file_at(fileno(file), path)) return std::nullopt;
  return open_descriptor(fileno(file));
}

void remove_if_abandoned(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_file_at(descriptor, path))
    unlink(path.c_str());
  close(descriptor);
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A folder may be open to writing and closed to reading, and some file systems sync none.
  if (descriptor < 0) return errno == EACCES;
  const bool synced = fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
  close(descriptor);
  return synced;
}

bool copy_owner(const fs::path& model, std::FILE* file) {
  struct stat wanted{};
  struct stat given{};
  if (stat(model.c_str(), &wanted) != 0 || fstat(fileno(file), &given) != 0) return false;
  return (given.st_uid == wanted.st_uid && given.st_gid == wanted.st_gid) ||
         fchown(fileno(file), wanted.st_uid, wanted.st_gid) == 0;
}

const char* const home_variable = "HOME";

fs::path state_home() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return state;
  const char* home = std::getenv(home_variable);
  return home != nullptr && *home != 0 ? fs::path(home) / ".local/state" : "";
}

#endif

}  // namespace system

fs::path state_folder() {
  const fs::path home = system::state_home();
  return home.empty() ? home : home / "shove";
}

fs::path unused_path(const fs::path& path, const std::string& ending) {
  std::error_code unknown;
  fs::path unused = fs::path(path) += ending;
  for (int number = 2; fs::exists(fs::symlink_status(unused, unknown)); ++number)
    unused = fs::path(path) += ending + std::to_string(number);
  return unused;
}

std::optional<int> descriptor_named(const fs::path& path) {
  return system::descriptor_at(system::follow_links(path));
}

void make_private_folders(const fs::path& folder) {
  std::error_code unknown;
  if (folder.empty() || fs::is_directory(folder, unknown)) return;
  if (folder.has_relative_path()) make_private_folders(folder.parent_path());
  if (system::make_private_folder(folder)) return;
  const std::string cause = std::generic_category().message(errno);
  // Another program may just have made it.
  if (!fs::is_directory(folder, unknown)) throw Error(folder.string() + ": " + cause);
}

}  // namespace shove::scene
