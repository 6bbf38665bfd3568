#pragma once

#include <optional>
#include <string>

namespace shove::editor {

class Editor;
struct Animation;

struct Display {
  int width = 1600;  ///< In points.
  int height = 960;
  std::optional<float> scale;  ///< Pixels to the point. By default the screen's, or 1.
};

/// Runs the editor until the user quits. Throws Error if no window can be opened.
void run_window(Editor& editor, const Display& display);
/// If set, the window calls it after each frame that leaves no input waiting.
inline void (*after_frame)(Editor&) = nullptr;

/// Draws the whole window to a PNG, with no display. Throws Error if it cannot.
void write_screenshot(Editor& editor, const Display& display, const std::string& path);
/// Likewise the view, in these steps, to a GIF.
void write_animation(Editor& editor, const Display& display, const Animation& animation);

}  // namespace shove::editor
