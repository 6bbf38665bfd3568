#pragma once

#include <cstddef>
#include <string>

// What the page's script does for the program. editor/page/src/program.ts has the other side.

extern "C" {
void page_download(const char* path);
void page_pick(bool folder, int purpose);
bool page_is_on_mac();
void page_copy(const char* text);
bool page_read_clipboard(const char* command);
/// Has shove_run_task called later, on a call stack that page_suspend can set aside.
void page_start_task(void* task);
/// Returns once the browser has had a turn.
void page_suspend();
/// Draws a character as one byte a pixel, and gives its advance. With no pixels it only measures.
float page_draw_glyph(unsigned character, float size, float baseline, unsigned char* pixels,
                      int width, int height, int stride);
/// Starts to listen to the game that opened this window. False if none did.
bool page_call_game();
void page_stop_listening();
void page_leave_game();
/// See scene::live::Channel::connection.
int page_game();
void page_send_to_game(const char* bytes, std::size_t size);
/// After each frame. `cursor` is an ImGuiMouseCursor.
void page_show(const char* title, const char* message, int cursor, bool typing);

// These leave their result for take_page_text.
void page_give_address();
void page_give_clipboard();
void page_give_game_bytes(std::size_t most);
}

namespace shove::platform {

/// The text or bytes that the script has last passed.
[[nodiscard]] std::string take_page_text();

}  // namespace shove::platform
