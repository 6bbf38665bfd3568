#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

// What saving and streaming need beyond the standard library. Only files.cpp knows the systems.

namespace shove::scene::system {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// As fopen: null, with errno set, if it fails.
[[nodiscard]] File open_file(const std::filesystem::path& path, const char* mode);

/// Where the links at the end of the path lead, which need not exist. It stops at a name for an
/// open descriptor. Throws std::system_error.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);
/// 1 for /dev/stdout, 3 for /dev/fd/3, and none for an ordinary path. Throws std::system_error.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& path);
/// Writes on from where the descriptor stands. Closing it leaves the descriptor open.
[[nodiscard]] File open_descriptor(int descriptor);

// These return false, with errno set, if they fail.

[[nodiscard]] bool sync_file(std::FILE* file);
/// Makes a rename in the folder last. True too where the system has no way to.
[[nodiscard]] bool sync_folder(const std::filesystem::path& folder);
/// Gives the file the owner and the group of `model`.
[[nodiscard]] bool copy_owner(const std::filesystem::path& model, std::FILE* file);

/// Makes the folder and those above it that are missing, for their owner alone. Throws Error.
void make_private_folders(const std::filesystem::path& folder);

/// Where programs keep the user's state. Empty if the environment names no such place.
[[nodiscard]] std::filesystem::path state_home();
/// The variable that must be set for that.
extern const char* const home_variable;

}  // namespace shove::scene::system
