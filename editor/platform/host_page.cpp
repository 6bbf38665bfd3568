#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <emscripten.h>

#include "platform/folder_lock.hpp"
#include "platform/host.hpp"
#include "platform/page_calls.hpp"

namespace shove::platform {
namespace {

std::string passed_text;

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE char* shove_room_for_text(std::size_t size) {
  passed_text.resize(size);
  return passed_text.data();
}

std::string take_page_text() { return std::exchange(passed_text, {}); }

std::filesystem::path program_folder() { return "/"; }

std::string hand_over(const std::filesystem::path& path) {
  page_download(path.c_str());
  return "Downloaded " + path.filename().string();
}

std::string keys_for(std::string_view shortcut) {
  constexpr std::string_view ctrl = "Ctrl+";
  if (!shortcut.starts_with(ctrl)) return std::string(shortcut);
  const std::string rest(shortcut.substr(ctrl.size()));
  // The script takes Alt for Ctrl, so that what never reaches a page has another way.
  constexpr std::array kept_by_browsers{"N", "T", "Shift+T"};
  constexpr std::array kept_by_macs{"H", "M", "Space"};
  const auto is_in = [&](const auto& keys) { return std::ranges::count(keys, rest) > 0; };
  if (!page_is_on_mac()) return (is_in(kept_by_browsers) ? "Alt+" : "Ctrl+") + rest;
  return (is_in(kept_by_browsers) || is_in(kept_by_macs) ? "Option+" : "Cmd+") + rest;
}

bool clipboard_is_ready(const char* command) { return page_read_clipboard(command); }

void pick_files(bool folder, int purpose) { page_pick(folder, purpose); }

std::string page_address() {
  page_give_address();
  return take_page_text();
}

// The script brings in no folder that another tab holds.
FolderLock lock_folder(const std::filesystem::path& folder) {
  static std::set<std::filesystem::path> held;
  if (!held.insert(folder).second) return nullptr;
  return {&held, [folder](void* /*all*/) { held.erase(folder); }};
}

}  // namespace shove::platform
