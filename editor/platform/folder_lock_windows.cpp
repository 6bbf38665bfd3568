#include <windows.h>

#include "platform/folder_lock.hpp"

namespace shove::platform {

// A named object, because a file that is held open would keep its folder from being removed.
FolderLock lock_folder(const std::filesystem::path& folder) {
  const std::wstring name = L"Global\\shove-folder-" + folder.filename().wstring();
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex == nullptr) return nullptr;
  const bool is_new = GetLastError() != ERROR_ALREADY_EXISTS;
  FolderLock lock(mutex, CloseHandle);
  return is_new ? lock : nullptr;
}

}  // namespace shove::platform
