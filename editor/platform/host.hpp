#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// What differs between a desktop and a browser. In a browser the files are copies in the page's own
// memory: the user's are copied in when they are picked or dropped, and downloaded when saved.

namespace shove::platform {

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

[[nodiscard]] std::filesystem::path program_folder();

/// Gives the user a file that was just written. Returns "Saved PATH" or "Downloaded NAME".
std::string hand_over(const std::filesystem::path& path);

/// The keys to press here for a shortcut such as "Ctrl+N".
[[nodiscard]] std::string keys_for(std::string_view shortcut);

/// False if the clipboard has yet to be read. That command is then run again once it has been.
[[nodiscard]] bool clipboard_is_ready(const char* command);

/// Starts work beside the frames. Destroying the result waits for its end, except in a browser,
/// where it ends by itself later.
[[nodiscard]] std::shared_ptr<void> start_in_background(std::function<void()> work);
/// Such work must call this often, since a browser runs it on the frames' own thread.
void share_thread();

// Only in a browser.

/// Shows its picker. What is picked arrives later, with `purpose`.
void pick_files(bool folder, int purpose);
/// Without a fragment. Empty if no link can lead to it.
[[nodiscard]] std::string page_address();

}  // namespace shove::platform
