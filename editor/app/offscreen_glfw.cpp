#include <GLFW/glfw3.h>

#include "app/glfw.hpp"
#include "app/offscreen.hpp"

namespace shove::editor {

std::shared_ptr<void> make_offscreen_context() {
  auto glfw = std::make_shared<Glfw>();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  open_gl_window(1, 1);
  return glfw;
}

}  // namespace shove::editor
