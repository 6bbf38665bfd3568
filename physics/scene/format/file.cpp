#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "json/reading.hpp"
#include "system/draft.hpp"

namespace shove::scene {
namespace {

namespace fs = std::filesystem;

using system::File;
using system::open_file;
using system::write_all;

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

[[noreturn]] void refuse(const fs::path& path, std::string_view verb,
                         const std::system_error& error) {
  throw Error(fmt::format("{}: cannot {}: {}", path.string(), verb, error.code().message()));
}

/// Writes beside the target and renames, so that the target is at all times whole. `path` is what
/// the caller called it.
void replace(const fs::path& path, const fs::path& target, std::string_view bytes) {
  const fs::path folder = system::folder_of(target);
  std::optional<system::Draft> draft;
  try {
    draft.emplace(folder);
  } catch (const std::system_error& error) {
    const int cause = error.code().value();
    if (cause != EACCES && cause != EPERM && cause != EROFS) throw;
    throw Error(fmt::format("{}: cannot write: the folder {} is read-only", path.string(),
                            fs::weakly_canonical(fs::absolute(folder)).string()));
  }
  const bool keeps_owner = !fs::exists(target) || draft->take_access_of(target);
  draft->write(bytes);
  if (keeps_owner) return draft->publish(target);
  // Only the superuser can give a file away, so another's is written in place. The copy has shown
  // that there is room, and stays if this fails or is killed.
  const fs::path copy = unused_path(target, ".new");
  draft->publish(copy);
  try {
    system::write_to_disk(open_file(target, "wb"), bytes);
  } catch (const std::system_error& error) {
    throw Error(fmt::format("{}: cannot write: {}; the new content is in {}", path.string(),
                            error.code().message(), copy.string()));
  }
  std::error_code ignored;
  fs::remove(copy, ignored);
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
    if (const std::optional<int> descriptor = descriptor_named(path)) {
      // What the program has printed so far comes first.
      std::fflush(stdout);
      return write_all(system::open_descriptor(*descriptor).get(), bytes);
    }
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      // A pipe or a device has no old content to keep, and must not be replaced.
      return write_all(open_file(path, "wb").get(), bytes);
    }
    // A rename would go through even if the file is read-only.
    if (fs::exists(old) && !open_file(path, "ab")) throw_errno();
    replace(path, system::follow_links(path), bytes);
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
