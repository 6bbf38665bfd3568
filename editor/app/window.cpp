#include <utility>

#include <GLFW/glfw3.h>

#include <shove/scene/file.hpp>

#include "app/filming.hpp"
#include "app/front_ends.hpp"
#include "app/glfw.hpp"
#include "app/input.hpp"
#include "app/renderer.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/persistence.hpp"
#include "ui/scenery.hpp"
#include "ui/watch.hpp"
#include "view/camera.hpp"
#include "view/fonts.hpp"
#include "view/stand_ins.hpp"
#include "workbench/transport.hpp"

namespace shove::editor {
namespace {

/// The most of a frame that stepping, seeking and looking ahead may take.
constexpr double work_seconds = 0.012;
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

/// Text fields use the clipboard while a frame is built, and commands between frames.
bool is_for_field() { return ImGui::GetCurrentContext()->WithinFrameScope; }

const char* clipboard_text() {
  const char* text = glfwGetClipboardString(nullptr);
  if (!text || !is_for_field()) return text;
  static std::string line;
  line = text;
  std::erase_if(line, [](char letter) { return letter == '\n' || letter == '\r'; });
  return (line = with_stand_ins(line)).c_str();
}

void set_clipboard_text(const char* text) {
  glfwSetClipboardString(nullptr, is_for_field() ? without_stand_ins(text).c_str() : text);
}

/// Meets Editor::picture_path from the frame just drawn, once no dialog covers it.
void export_view(Editor& editor, int window_height) {
  if (editor.get<Scenery>().picture_path.empty() || editor.get<Dialog>().was_drawn) return;
  const Aabb& view = editor.get<Camera>().screen;
  const glm::ivec2 size(size_of(view));
  const std::string path = std::exchange(editor.get<Scenery>().picture_path, {});
  try {
    scene::write_file(path, read_png(static_cast<int>(view.min.x),
                                     window_height - static_cast<int>(view.max.y), size.x, size.y));
    editor.get<ActionQueue>().notice = "Saved " + path + ".";
  } catch (const Error& error) {
    editor.get<ActionQueue>().error = error.what();
  }
}

}  // namespace

void run_window(Editor& editor, const Display& display) {
  const Glfw glfw;
  GLFWwindow* window = open_window(display);
  const auto scale = [&] {
    float own = 1;
    glfwGetWindowContentScale(window, &own, nullptr);
    return display.scale.value_or(own);
  };
  Renderer renderer(editor, scale());
  compat::set_clipboard<clipboard_text, set_clipboard_text>();
  Input input(window);
  Cursors cursors;
  Filming filming(editor);
  std::string title;
  double last_frame = seconds_now();
  while (!editor.get<Files>().wants_to_quit) {
    const bool playing = editor.get<Transport>().direction() != 0;
    if (!editor.busy() && !input.pending()) {
      glfwWaitEventsTimeout(editor.get<Watch>().active() ? watching_seconds : idle_seconds);
      if (editor.attend_to_game()) input.owe_frames();
    }
    if (editor.get<Persistence>().update(seconds_now())) input.owe_frames();
    if (!editor.busy() && !input.pending() && !glfwWindowShouldClose(window)) continue;
    const double early = last_frame + least_frame_seconds - seconds_now();
    if (early > 0 && !input.pending()) glfwWaitEventsTimeout(early);
    glfwPollEvents();
    if (glfwWindowShouldClose(window)) {
      glfwSetWindowShouldClose(window, GLFW_FALSE);
      editor.run_after_typing("quit");
      input.owe_frames();
    }
    const double now = seconds_now();
    const double seconds = now - std::exchange(last_frame, now);
    const bool was_busy = editor.busy();
    input.deliver(editor);
    editor.update(playing ? seconds : 0, Deadline(work_seconds));
    if (was_busy) input.owe_frames();

    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width == 0 || height == 0) continue;
    renderer.set_scale(scale());
    renderer.draw(width, height, seconds);
    export_view(editor, height);
    editor.get<ActionQueue>().attempt([&] { filming.take_frame(height); });
    glfwSwapBuffers(window);
    cursors.show(window);
    if (lacks_glyphs()) input.owe_frames();
    if (after_frame && !input.pending()) after_frame(editor);
    if (std::string next = editor.title(); next != title) {
      title = std::move(next);
      glfwSetWindowTitle(window, title.c_str());
    }
  }
  editor.get<Persistence>().shut_down();
}

}  // namespace shove::editor
