#include "window.hpp"

#include <array>
#include <bit>
#include <cfloat>
#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <utility>

#include <imgui_impl_opengl3.h>
#include <CLI/CLI.hpp>

namespace example {
namespace {

constexpr std::array<float, 2> font_heights{20, 56};
/// Where swapping does not wait for the screen, frames are kept this far apart.
constexpr double least_frame_seconds = 1.0 / 144;

[[noreturn]] void fail(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + " (" + (cause ? cause : "no reason given") +
                              ").\nRun it on a desktop, over `ssh -X`, or under `xvfb-run`.";
  glfwTerminate();
  throw std::runtime_error(message);
}

void load_fonts() {
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 7> ranges{0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  for (const float height : font_heights) {
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font_file().data()),
                                               static_cast<int>(font_file().size()), height,
                                               &config, ranges.data());
  }
  ImGui::GetIO().Fonts->Build();  // So that text can be measured before the first frame.
}

ImFont* font(float height) { return ImGui::GetIO().Fonts->Fonts[height > font_heights[0] ? 1 : 0]; }

std::string utf8(unsigned code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const unsigned tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes{static_cast<char>((0xff80U >> tail) | (code >> (6 * tail)))};
  for (unsigned i = tail; i-- > 0;) bytes += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
  return bytes;
}

void queue(GLFWwindow* window, Press press) {
  static_cast<std::vector<Press>*>(glfwGetWindowUserPointer(window))->push_back(std::move(press));
}

}  // namespace

Window::Window() {
  if (!glfwInit()) fail("cannot open a display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  window_ = glfwCreateWindow(static_cast<int>(size_.x), static_cast<int>(size_.y), "Shove", nullptr,
                             nullptr);
  if (!window_) fail("cannot open a window with OpenGL 3.3");
  glfwSetWindowSizeLimits(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  listen();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplOpenGL3_Init("#version 330 core");
  load_fonts();  // Since Dear ImGui 1.92, only after the backend.
  time_ = glfwGetTime();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, &presses_);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    const bool erasing = action == GLFW_REPEAT && key == GLFW_KEY_BACKSPACE;
    if (action == GLFW_PRESS || erasing) queue(window, {.key = key});
  });
  glfwSetCharCallback(
      window_, [](GLFWwindow* window, unsigned code) { queue(window, {.text = utf8(code)}); });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS) queue(window, {.click = true});
  });
}

void Window::present() {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  ImGui::GetIO().DisplayFramebufferScale = im(Vec2(width, height) / size_);
  ImGui::Render();
  glClearColor(0.07F, 0.075F, 0.1F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

bool Window::next_frame() {
  if (std::exchange(drawing_, false)) present();
  presses_.clear();
  const double early = time_ + least_frame_seconds - glfwGetTime();
  if (early > 0) glfwWaitEventsTimeout(early);
  glfwPollEvents();
  if (glfwWindowShouldClose(window_)) return false;

  const double now = glfwGetTime();
  seconds_ = static_cast<float>(now - std::exchange(time_, now));
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_, &width, &height);
  if (width > 0 && height > 0) size_ = Vec2(width, height);  // A minimised window has no size.
  ImGui::GetIO().DisplaySize = im(size_);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  drawing_ = true;
  return true;
}

void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

Vec2 Window::mouse() const {
  double x = 0;
  double y = 0;
  glfwGetCursorPos(window_, &x, &y);
  return {x, y};
}

bool Window::held(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

int run(int argc, char** argv, const char* name, const char* help, void (*play)(Window&)) {
  try {
    CLI::App app(help, name);
    app.set_version_flag("--version", std::string(name) + " " SHOVE_VERSION);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : 2;
    }
    Window window;
    play(window);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 2;
  }
}

Vec2 text_size(const std::string& text, float height) {
  const ImVec2 size = font(height)->CalcTextSizeA(height, FLT_MAX, 0, text.c_str());
  return {size.x, size.y};
}

void draw_text(const std::string& text, Vec2 centre, float height, ImU32 color) {
  canvas().AddText(font(height), height, im(centre - text_size(text, height) / 2.F), color,
                   text.c_str());
}

ImTextureID make_texture(std::span<const ImU32> pixels, int side) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  // ImTextureID is a pointer in some versions of ImGui, and an integer in others.
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

}  // namespace example
