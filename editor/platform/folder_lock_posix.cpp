#include <dirent.h>
#include <sys/file.h>

#include "platform/folder_lock.hpp"

namespace shove::platform {

FolderLock lock_folder(const std::filesystem::path& folder) {
  DIR* opened = opendir(folder.c_str());
  if (opened == nullptr) return nullptr;
  FolderLock lock(opened, closedir);
  return flock(dirfd(opened), LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
}

}  // namespace shove::platform
