#include "system/files.hpp"

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include <shove/error.hpp>

namespace shove::scene::system {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; fs::is_symlink(path) && !descriptor_at(path); ++links) {
    if (links == most_links) throw std::system_error(ELOOP, std::generic_category());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

std::optional<int> descriptor_named(const fs::path& path) {
  return descriptor_at(follow_links(path));
}

void make_private_folders(const fs::path& folder) {
  std::error_code unknown;
  if (folder.empty() || fs::is_directory(folder, unknown)) return;
  if (folder.has_relative_path()) make_private_folders(folder.parent_path());
  if (make_private_folder(folder)) return;
  const std::string cause = std::generic_category().message(errno);
  // Another program may just have made it.
  if (!fs::is_directory(folder, unknown)) throw Error(folder.string() + ": " + cause);
}

#ifdef _WIN32

// Here fopen takes only the names that the system's code page can spell.
File open_file(const fs::path& path, const char* mode) {
  if (std::string_view(mode) != "wbx") return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
  // The msvcrt.dll that MinGW links refuses the "x".
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
  return File(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

File open_descriptor(int descriptor) { return File(_fdopen(_dup(descriptor), "wb")); }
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
  return File(std::fopen(path.c_str(), mode));
}

File open_descriptor(int descriptor) {
  const int copy = dup(descriptor);
  if (copy < 0) return nullptr;
  File file(fdopen(copy, "wb"));
  if (!file) close(copy);
  return file;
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

}  // namespace shove::scene::system
