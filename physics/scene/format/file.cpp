#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "json/reading.hpp"

namespace shove::scene {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// On Windows, fopen takes only the names that the system's code page can spell.
File open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
  return File(std::fopen(path.c_str(), mode));
#endif
}

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

[[noreturn]] void refuse(const fs::path& path, std::string_view verb,
                         const std::system_error& error) {
  throw Error(fmt::format("{}: cannot {}: {}", path.string(), verb, error.code().message()));
}

void write_all(std::FILE* file, std::string_view bytes) {
  if (file == nullptr) throw_errno();
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) throw_errno();
  if (std::fflush(file) != 0) throw_errno();
}

void sync_to_disk(std::FILE* file) {
#ifdef _WIN32
  if (_commit(_fileno(file)) != 0) throw_errno();
#else
  if (fsync(fileno(file)) != 0) throw_errno();
#endif
}

/// Writes beside the target and renames, so that the target is at all times whole.
void replace(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  fs::path draft;
  File file;
  for (int attempt = 0; !file; ++attempt) {
    draft = target.parent_path() / fmt::format(".shove-draft-{}", attempt);
    file = open_file(draft, "wbx");
    if (!file && errno != EEXIST) throw_errno();
  }
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    write_all(file.get(), bytes);
    sync_to_disk(file.get());
    if (std::fclose(file.release()) != 0) throw_errno();
    fs::rename(draft, target);
  } catch (const std::system_error&) {
    file.reset();
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace

std::string read_file(const fs::path& path) {
  try {
    const File file = open_file(path, "rb");
    if (!file) throw_errno();
    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (std::feof(file.get()) == 0) {
      bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
      if (std::ferror(file.get()) != 0) throw_errno();
      if (bytes.size() > max_file_bytes) {
        throw Error(fmt::format("{}: larger than the limit of {} MiB", path.string(),
                                max_file_bytes >> 20U));
      }
    }
    return bytes;
  } catch (const std::system_error& error) {
    refuse(path, "read", error);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  try {
    const fs::file_status old = fs::status(path);
    if (!fs::exists(old)) return replace(path, old, bytes);
    if (!fs::is_regular_file(old)) {
      // A pipe or a device has no old content to keep, and must not be replaced.
      return write_all(open_file(path, "wb").get(), bytes);
    }
    // A rename would go through even if the file is read-only.
    if (!open_file(path, "ab")) throw_errno();
    replace(fs::canonical(path), old, bytes);
  } catch (const std::system_error& error) {
    refuse(path, "write", error);
  }
}

std::vector<fs::path> find_scenes(const fs::path& path) {
  try {
    if (!fs::exists(path)) throw std::system_error(ENOENT, std::generic_category());
    if (!fs::is_directory(path)) return {path};
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      const std::string ending = entry.path().extension().string();
      if ((json::same_word(ending, ".json") || json::same_word(ending, ".shove")) &&
          !entry.is_directory()) {
        found.push_back(entry.path());
      }
    }
    std::sort(found.begin(), found.end());
    return found;
  } catch (const std::system_error& error) {
    refuse(path, "read", error);
  }
}

}  // namespace shove::scene
