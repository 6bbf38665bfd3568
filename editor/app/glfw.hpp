#pragma once

struct GLFWwindow;

namespace shove::editor {

/// Destroying it also destroys the windows and cursors.
struct Glfw {
  /// Throws Error if there is no display.
  Glfw();
  Glfw(const Glfw&) = delete;
  Glfw& operator=(const Glfw&) = delete;
  ~Glfw();
};

/// Opens a window with the hints set so far, and makes its OpenGL 3.3 context current. Throws
/// Error.
GLFWwindow* open_gl_window(int width, int height);

}  // namespace shove::editor
