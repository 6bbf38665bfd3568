#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <shove/scene/paths.hpp>

// What saving and streaming need beyond the standard library. Only files.cpp knows the systems.

namespace shove::scene::system {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// As fopen with "rb", "wb", "ab" or "wbx": null, with errno set, if it fails. No child process
/// inherits it.
[[nodiscard]] File open_file(const std::filesystem::path& path, const char* mode);

/// Where the links at the end of the path lead, which need not exist. It stops at a name for an
/// open descriptor. Throws std::system_error.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);
/// Writes on from where the descriptor stands. Closing it leaves the descriptor open.
[[nodiscard]] File open_descriptor(int descriptor);

// These return false, with errno set, if they fail.

[[nodiscard]] bool sync_file(std::FILE* file);
/// Makes a rename in the folder last. True too where the system has no way to.
[[nodiscard]] bool sync_folder(const std::filesystem::path& folder);
/// Gives the file the owner and the group of `model`.
[[nodiscard]] bool copy_owner(const std::filesystem::path& model, std::FILE* file);

/// Marks the new file at `path` as in use, until the result is destroyed or the program ends. None
/// if remove_if_abandoned has just taken it.
[[nodiscard]] std::optional<File> claim_file(std::FILE* file, const std::filesystem::path& path);
/// Removes the file unless a running program has claimed it.
void remove_if_abandoned(const std::filesystem::path& path);

/// Where programs keep the user's state. Empty if the environment names no such place.
[[nodiscard]] std::filesystem::path state_home();
/// The variable that must be set for that.
extern const char* const home_variable;

}  // namespace shove::scene::system
