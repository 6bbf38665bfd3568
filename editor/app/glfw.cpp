#include "app/glfw.hpp"

#include <string>

#ifdef _WIN32
#include <windows.h>
#endif

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <shove/error.hpp>

namespace shove::editor {
namespace {

#if defined(_WIN32) || defined(__APPLE__)
constexpr const char* advice =
    "It needs a graphics driver with OpenGL 3.3. `shove run` and `shove test` do not.";
#else
constexpr const char* advice =
    "Run it on a desktop, or over `ssh -X`. With no display, use --screenshot OUT.png for a "
    "picture, or `shove run` and `shove test` for numbers.";
#endif

[[noreturn]] void fail(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw Error(what + " (" + (cause ? cause : "no reason given") + ").\n" + advice);
}

}  // namespace

Glfw::Glfw() {
#ifdef _WIN32
  // GLFW would unload it at the end, while under Wine 8 a thread of its own still runs.
  LoadLibraryW(L"xinput1_4.dll");
#endif
  if (!glfwInit()) fail("cannot open a display");
}

Glfw::~Glfw() { glfwTerminate(); }

GLFWwindow* open_gl_window(int width, int height) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(width, height, "Shove", nullptr, nullptr);
  if (!window) fail("cannot open a window with OpenGL 3.3");
  glfwMakeContextCurrent(window);
  if (!gladLoadGL(glfwGetProcAddress)) fail("cannot load OpenGL 3.3");
  return window;
}

}  // namespace shove::editor
