#include <thread>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#endif

#include "platform/host.hpp"

namespace shove::platform {

std::filesystem::path program_folder() {
#ifdef _WIN32
  std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
  return std::filesystem::path(path).parent_path();
#else
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
#endif
}

std::string hand_over(const std::filesystem::path& path) { return "Saved " + path.string(); }

std::string keys_for(std::string_view shortcut) { return std::string(shortcut); }

bool clipboard_is_ready(const char* /*command*/) { return true; }

std::shared_ptr<void> start_in_background(std::function<void()> work) {
  return {new std::thread(std::move(work)), [](std::thread* thread) {
            thread->join();
            delete thread;
          }};
}

void share_thread() {}

}  // namespace shove::platform
