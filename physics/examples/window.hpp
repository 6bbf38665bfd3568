#pragma once

// The window that the examples share: input, frames and drawing. It knows no physics.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <shove/math.hpp>

namespace example {

using shove::Vec2;

/// A key, a typed character or a click.
struct Press {
  int key = GLFW_KEY_UNKNOWN;
  std::string text;  ///< UTF-8.
  bool click = false;
};

/// Positions are in window coordinates: from the top left, with y down.
class Window {
 public:
  /// Throws if there is no display.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Shows what was drawn, and starts the next frame. False once the window is closed.
  bool next_frame();
  void close();
  void set_title(const std::string& title);

  /// Since the frame before.
  [[nodiscard]] float seconds() const { return seconds_; }
  [[nodiscard]] Vec2 size() const { return size_; }
  [[nodiscard]] Vec2 mouse() const;
  [[nodiscard]] bool held(int key) const;
  /// Since the frame before, in order, so that a slow frame loses none.
  [[nodiscard]] const std::vector<Press>& presses() const { return presses_; }

 private:
  void listen();
  void present();

  GLFWwindow* window_ = nullptr;
  std::vector<Press> presses_;
  std::string title_;
  Vec2 size_{1280, 800};
  double time_ = 0;
  float seconds_ = 0;
  bool drawing_ = false;
};

/// A whole main(): answers --help and --version, or opens a window and plays. Errors give status 2.
int run(int argc, char** argv, const char* name, const char* help, void (*play)(Window&));

[[nodiscard]] constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}
[[nodiscard]] inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }

[[nodiscard]] Vec2 text_size(const std::string& text, float height);
void draw_text(const std::string& text, Vec2 centre, float height, ImU32 color);
/// From side * side pixels, top row first. It lasts as long as the window.
[[nodiscard]] ImTextureID make_texture(std::span<const ImU32> pixels, int side);
/// Inter, which the build embeds.
std::string_view font_file();

}  // namespace example
