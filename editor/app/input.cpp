#include "app/input.hpp"

#include <cctype>
#include <string>

#include <GLFW/glfw3.h>

#include "shell/editor.hpp"
#include "ui/action_queue.hpp"
#include "ui/files.hpp"
#include "view/imgui_compat.hpp"
#include "view/stand_ins.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Popups, tables and hovering take ImGui a few frames to lay out.
constexpr int settling_frames = 4;

/// A pointer position that hovers nothing.
constexpr Vec2 nowhere{-1, -1};

struct NamedKey {
  int code;
  const char* name;
  ImGuiKey imgui;
};

/// The keys that text fields need, and that have no printable name.
constexpr NamedKey named_keys[] = {
    {GLFW_KEY_TAB, "Tab", ImGuiKey_Tab},
    {GLFW_KEY_LEFT, "Left", ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, "Right", ImGuiKey_RightArrow},
    {GLFW_KEY_UP, "Up", ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, "Down", ImGuiKey_DownArrow},
    {GLFW_KEY_HOME, "Home", ImGuiKey_Home},
    {GLFW_KEY_END, "End", ImGuiKey_End},
    {GLFW_KEY_DELETE, "Delete", ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, "Backspace", ImGuiKey_Backspace},
    {GLFW_KEY_SPACE, "Space", ImGuiKey_Space},
    {GLFW_KEY_ENTER, "Enter", ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, "Enter", ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, "Escape", ImGuiKey_Escape},
    {GLFW_KEY_A, "A", ImGuiKey_A},
    {GLFW_KEY_C, "C", ImGuiKey_C},
    {GLFW_KEY_V, "V", ImGuiKey_V},
    {GLFW_KEY_X, "X", ImGuiKey_X},
    {GLFW_KEY_Y, "Y", ImGuiKey_Y},
    {GLFW_KEY_Z, "Z", ImGuiKey_Z},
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
  for (const NamedKey& key : named_keys) {
    if (key.code == code) return key.name;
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

}  // namespace

Input::Input(GLFWwindow* window) : window_(window), frames_owed_(settling_frames) {
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* w, double x, double y) { push(w, {Kind::move, in_pixels(w, x, y)}); });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) push(w, {Kind::button, {}, button, action, modifiers});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const auto held = [&](int button) { return glfwGetMouseButton(w, button) == GLFW_PRESS; };
    if (!entered && !held(0) && !held(1) && !held(2)) push(w, {Kind::move, nowhere});
  });
  glfwSetScrollCallback(
      window, [](GLFWwindow* w, double x, double y) { push(w, {Kind::wheel, Vec2(x, y)}); });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int code, int, int action, int modifiers) {
    push(w,
         {Kind::key, {}, code, action, modifiers_after(modifiers, code, action != GLFW_RELEASE)});
  });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned character) {
    push(w, {Kind::character, {}, static_cast<int>(character)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    if (count > 0) push(w, {.kind = Kind::drop, .path = paths[0]});
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { push(w, {}); });
  glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { push(w, {}); });
  glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { push(w, {}); });
}

Input::~Input() { glfwSetWindowUserPointer(window_, nullptr); }

void Input::push(GLFWwindow* window, const Event& event) {
  auto* self = static_cast<Input*>(glfwGetWindowUserPointer(window));
  if (!self) return;
  // Repeats that outrun the frames would go on after the key is let go.
  if (event.action == GLFW_REPEAT && self->events_.size() > 2) return;
  self->events_.emplace_back(event).modifiers = with_command_as_control(event.modifiers);
}

void Input::owe_frames() { frames_owed_ = settling_frames; }

void Input::deliver(Editor& editor) {
  if (frames_owed_ > 0) --frames_owed_;
  if (frames_held_ > 0) {
    --frames_held_;
    return;
  }
  bool moved = false;
  bool typed = false;
  while (!events_.empty()) {
    const Event event = events_.front();
    // A control must be hovered for a frame before it can be pressed.
    if (moved && event.kind != Kind::move) return;
    // A run of text goes in together, so that typing does not trail slow frames.
    const bool is_text =
        ImGui::GetIO().WantTextInput &&
        (event.kind == Kind::character || (event.kind == Kind::key && is_printable(event.code) &&
                                           (event.modifiers & GLFW_MOD_CONTROL) == 0));
    if (typed && !is_text) return;
    typed |= is_text && event.kind == Kind::character;
    moved = event.kind == Kind::move;
    events_.pop_front();
    owe_frames();
    if (apply(event, editor) && !is_text) return;
  }
}

bool Input::apply(const Event& event, Editor& editor) {
  const bool ctrl = (event.modifiers & GLFW_MOD_CONTROL) != 0;
  const bool shift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
  const bool down = event.action != GLFW_RELEASE;
  if (event.kind == Kind::move) compat::set_mouse_position(event.vector);
  if (event.kind == Kind::wheel) compat::add_wheel(event.vector);
  if (event.kind == Kind::character)
    ImGui::GetIO().AddInputCharactersUTF8(with_stand_ins(utf8_of(event.code)).c_str());
  if (event.kind == Kind::drop) {
    editor.get<ActionQueue>().defer(
        [&editor, path = event.path] { editor.get<Files>().open_dropped(path); });
  }
  if (event.kind == Kind::button) {
    compat::set_modifiers(ctrl, shift);
    compat::set_mouse_button(event.code, down);
    frames_held_ = down ? 0 : 1;
  }
  if (event.kind != Kind::key) return event.kind != Kind::move && event.kind != Kind::redraw;

  compat::set_modifiers(ctrl, shift);
  const std::string name = key_name(event.code);
  const bool typing = ImGui::GetIO().WantTextInput;
  // Steering goes by the keys' places, whatever the layout.
  constexpr std::array steering_keys{GLFW_KEY_D, GLFW_KEY_A, GLFW_KEY_W, GLFW_KEY_S};
  const auto& bench = editor.get<Viewer>();
  bool steers = false;
  for (std::size_t index = 0; index < steering_keys.size(); ++index) {
    if (event.code != steering_keys[index]) continue;
    steering_[index] = down && !typing && !ctrl;
    steers = steering_[index] && bench.direction() > 0 && !bench.selection().names().empty();
  }
  editor.steer(Vec2(steering_[0], steering_[2]) - Vec2(steering_[1], steering_[3]));
  const bool plain_character = name.size() == 1 && !ctrl;
  for (const NamedKey& key : named_keys) {
    if (name == key.name) compat::set_key(key.imgui, down && !plain_character);
  }
  if (down && !steers && (event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
    editor.press_keys(std::string(ctrl ? "Ctrl+" : "") + (shift ? "Shift+" : "") + name);
  }
  // These can open a dialog or move the focus, which the next key must find done.
  if (!down && (ctrl || name == "Enter" || name == "Tab")) frames_held_ = settling_frames - 1;
  return !plain_character || (down && !typing);
}

}  // namespace shove::editor
