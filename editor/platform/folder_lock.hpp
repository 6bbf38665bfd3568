#pragma once

#include <filesystem>
#include <memory>

namespace shove::platform {

/// Held until it is destroyed or the program ends, however it ends.
using FolderLock = std::shared_ptr<void>;

/// Null if the lock is held already, or cannot be had. It hinders nothing but another lock. Folders
/// that are locked must differ in their last names.
[[nodiscard]] FolderLock lock_folder(const std::filesystem::path& folder);

}  // namespace shove::platform
