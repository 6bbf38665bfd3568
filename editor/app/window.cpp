#include <utility>

#include <GLFW/glfw3.h>

#include "app/frames.hpp"
#include "app/front_ends.hpp"
#include "app/glfw.hpp"
#include "app/glfw_input.hpp"
#include "ui/files.hpp"
#include "ui/persistence.hpp"
#include "ui/watch.hpp"

namespace shove::editor {
namespace {

/// Asleep, it wakes this often to autosave and to look at the file.
constexpr double idle_seconds = 0.5;
/// And this often for a game.
constexpr double watching_seconds = 1.0 / 60;
/// Where swapping does not wait for the screen, frames are kept this far apart.
constexpr double least_frame_seconds = 1.0 / 144;

GLFWwindow* open_window(const Display& display) {
  float scale = 1;
  int room_x = 0;
  int room_y = 0;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
  }
  // The size is in the screen's points. Where a window is measured in pixels, the hint scales it.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  const auto fit = [&](int points, int room) {
    // The room does not allow for the title bar, nor on Wayland for the desktop's panels.
    constexpr float usable = 0.9F;
    const float pixels = static_cast<float>(points) * display.scale.value_or(scale);
    const auto most = static_cast<float>(room);
    return static_cast<int>((room > 0 && pixels > most ? usable * most : pixels) / scale);
  };
  // By these the desktop finds the program's entry and icon.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "shove-editor");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "shove-editor");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "shove-editor");
#endif
  GLFWwindow* window = open_gl_window(fit(display.width, room_x), fit(display.height, room_y));
  glfwSetWindowSizeLimits(window, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  return window;
}

/// Shows the pointer that ImGui asks for.
class Cursors {
 public:
  void show(GLFWwindow* window) {
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    if (std::exchange(shown_, wanted) == wanted) return;
    GLFWcursor* cursor = nullptr;
    if (wanted == ImGuiMouseCursor_TextInput) cursor = text_;
    if (wanted == ImGuiMouseCursor_ResizeEW) cursor = across_;
    if (wanted == ImGuiMouseCursor_ResizeNS) cursor = upright_;
    glfwSetCursor(window, cursor);
  }

 private:
  GLFWcursor* text_ = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
  GLFWcursor* across_ = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
  GLFWcursor* upright_ = glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
  ImGuiMouseCursor shown_ = ImGuiMouseCursor_Arrow;
};

const char* clipboard_text() {
  const char* text = glfwGetClipboardString(nullptr);
  return text ? from_clipboard(text) : nullptr;
}

void set_clipboard_text(const char* text) {
  glfwSetClipboardString(nullptr, for_clipboard(text).c_str());
}

}  // namespace

void run_window(Editor& editor, const Display& display) {
  Input input;
  const Glfw glfw;
  GLFWwindow* window = open_window(display);
  const auto scale = [&] {
    float own = 1;
    glfwGetWindowContentScale(window, &own, nullptr);
    return display.scale.value_or(own);
  };
  Frames frames(editor, input, scale());
  compat::set_clipboard<clipboard_text, set_clipboard_text>();
  send_input(window, input);
  Cursors cursors;
  std::string title;
  while (!editor.get<Files>().wants_to_quit) {
    if (!frames.wanted())
      glfwWaitEventsTimeout(editor.get<Watch>().active() ? watching_seconds : idle_seconds);
    frames.attend();
    if (!frames.wanted() && !glfwWindowShouldClose(window)) continue;
    const double early = frames.last_start() + least_frame_seconds - seconds_now();
    if (early > 0 && !input.pending()) glfwWaitEventsTimeout(early);
    glfwPollEvents();
    if (glfwWindowShouldClose(window)) {
      glfwSetWindowShouldClose(window, GLFW_FALSE);
      editor.run_after_typing("quit");
      input.owe_frames();
    }
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    frames.make(width, height, scale());
    if (width == 0 || height == 0) continue;
    glfwSwapBuffers(window);
    cursors.show(window);
    if (after_frame && !input.pending()) after_frame(editor);
    if (std::string next = editor.title(); next != title) {
      title = std::move(next);
      glfwSetWindowTitle(window, title.c_str());
    }
  }
  editor.get<Persistence>().shut_down();
}

}  // namespace shove::editor
