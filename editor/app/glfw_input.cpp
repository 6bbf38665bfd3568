#include "app/glfw_input.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include <GLFW/glfw3.h>

#include "app/input.hpp"
#include "view/stand_ins.hpp"

namespace shove::editor {
namespace {

using Kind = InputEvent::Kind;

/// The keys that have no printable name.
constexpr std::pair<int, const char*> key_names[] = {
    {GLFW_KEY_TAB, "Tab"},       {GLFW_KEY_LEFT, "Left"},     {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_UP, "Up"},         {GLFW_KEY_DOWN, "Down"},     {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},       {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_SPACE, "Space"},   {GLFW_KEY_ENTER, "Enter"},   {GLFW_KEY_KP_ENTER, "Enter"},
    {GLFW_KEY_ESCAPE, "Escape"},
};

bool is_printable(int code) { return code > GLFW_KEY_SPACE && code <= GLFW_KEY_GRAVE_ACCENT; }

/// The name of a printable key that no shortcut has.
constexpr const char* unused_key = "?";

bool is_digit(int code) { return code >= GLFW_KEY_0 && code <= GLFW_KEY_9; }

/// The letter or sign of a shortcut that the layout puts on the key, or 0.
int label_of(int code) {
  const char* label = is_digit(code) ? nullptr : glfwGetKeyName(code, 0);
  const int first =
      label && label[0] != 0 && label[1] == 0 ? static_cast<unsigned char>(label[0]) : 0;
  const bool is_sign =
      std::string_view(",.[]-=").find(static_cast<char>(first)) != std::string::npos;
  return std::isalpha(first) != 0 || is_sign ? std::toupper(first) : 0;
}

/// A key goes by its label. Digits, and whatever the layout lacks or puts behind a modifier, go by
/// their place on a US keyboard.
std::string printable_name(int code) {
  if (const int label = label_of(code)) return {static_cast<char>(label)};
  for (int other = GLFW_KEY_APOSTROPHE; other <= GLFW_KEY_GRAVE_ACCENT; ++other) {
    if (glfwGetKeyScancode(other) > 0 && label_of(other) == code) return unused_key;
  }
  return {static_cast<char>(code)};
}

std::string key_name(int code) {
  if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12)
    return "F" + std::to_string(code - GLFW_KEY_F1 + 1);
  if (is_printable(code)) return printable_name(code);
  for (const auto& [key, name] : key_names) {
    if (key == code) return name;
  }
  return {};
}

/// On a Mac, Cmd does all that Ctrl does.
int with_command_as_control(int modifiers) {
#ifdef __APPLE__
  if ((modifiers & GLFW_MOD_SUPER) != 0) return (modifiers & ~GLFW_MOD_SUPER) | GLFW_MOD_CONTROL;
#endif
  return modifiers;
}

/// X11 reports the modifiers as they were before the key.
int modifiers_after(int modifiers, int code, bool down) {
  // Windows reports AltGr as Ctrl with Alt, and a field takes no character while Ctrl is held.
  if ((modifiers & GLFW_MOD_ALT) != 0) modifiers &= ~GLFW_MOD_CONTROL;
  int own = 0;
  if (code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT) own = GLFW_MOD_SHIFT;
  if (code == GLFW_KEY_LEFT_CONTROL || code == GLFW_KEY_RIGHT_CONTROL) own = GLFW_MOD_CONTROL;
  return down ? modifiers | own : modifiers & ~own;
}

Vec2 in_pixels(GLFWwindow* window, double x, double y) {
  int points = 0;
  int pixels = 0;
  glfwGetWindowSize(window, &points, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return Vec2(x, y) * (points > 0 ? static_cast<float>(pixels) / static_cast<float>(points) : 1);
}

void push(GLFWwindow* window, InputEvent event, int action = GLFW_RELEASE, int modifiers = 0) {
  modifiers = with_command_as_control(modifiers);
  event.down = action != GLFW_RELEASE;
  event.repeats = action == GLFW_REPEAT;
  event.ctrl = (modifiers & GLFW_MOD_CONTROL) != 0;
  event.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  event.other_modifier = (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0;
  static_cast<Input*>(glfwGetWindowUserPointer(window))->push(std::move(event));
}

void push_key(GLFWwindow* window, int code, int /*scancode*/, int action, int modifiers) {
  constexpr std::array steering{GLFW_KEY_D, GLFW_KEY_A, GLFW_KEY_W, GLFW_KEY_S};
  const auto way = std::ranges::find(steering, code) - steering.begin();
  push(window,
       {.kind = Kind::key,
        .code = way < std::ssize(steering) ? static_cast<int>(way) : -1,
        .text = key_name(code)},
       action, modifiers_after(modifiers, code, action != GLFW_RELEASE));
}

}  // namespace

void send_input(GLFWwindow* window, Input& input) {
  glfwSetWindowUserPointer(window, &input);
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* w, double x, double y) { push(w, {Kind::move, in_pixels(w, x, y)}); });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) push(w, {Kind::button, {}, button}, action, modifiers);
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const auto held = [&](int button) { return glfwGetMouseButton(w, button) == GLFW_PRESS; };
    if (!entered && !held(0) && !held(1) && !held(2)) push(w, {Kind::move, InputEvent::nowhere});
  });
  glfwSetScrollCallback(
      window, [](GLFWwindow* w, double x, double y) { push(w, {Kind::wheel, Vec2(x, y)}); });
  glfwSetKeyCallback(window, push_key);
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned character) {
    push(w, {.kind = Kind::text, .text = utf8_of(character)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    if (count > 0) push(w, {.kind = Kind::drop, .paths = {paths, paths + count}});
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { push(w, {}); });
  glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { push(w, {}); });
  glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { push(w, {}); });
}

}  // namespace shove::editor
