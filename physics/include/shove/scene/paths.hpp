#pragma once

#include <filesystem>
#include <optional>
#include <string>

/// @file
/// Where files go, on each system.

namespace shove::scene {

/// Where Shove keeps the user's state. Empty if the environment names no home.
[[nodiscard]] std::filesystem::path state_folder();

/// The path with `ending` added, and then 2, 3 and so on while a file has that name.
[[nodiscard]] std::filesystem::path unused_path(const std::filesystem::path& path,
                                                const std::string& ending);

/// Makes the folder and those above it that are missing, for their owner alone. Throws Error.
void make_private_folders(const std::filesystem::path& folder);

/// 1 for /dev/stdout, 3 for /dev/fd/3, and none for an ordinary path. Throws std::system_error.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& path);

}  // namespace shove::scene
