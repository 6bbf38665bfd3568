#include "app/input.hpp"

#include <utility>

#include "shell/editor.hpp"
#include "ui/action_queue.hpp"
#include "ui/files.hpp"
#include "ui/picking.hpp"
#include "view/imgui_compat.hpp"
#include "view/stand_ins.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// The keys that text fields need.
constexpr std::pair<const char*, ImGuiKey> field_keys[] = {
    {"Tab", ImGuiKey_Tab},
    {"Left", ImGuiKey_LeftArrow},
    {"Right", ImGuiKey_RightArrow},
    {"Up", ImGuiKey_UpArrow},
    {"Down", ImGuiKey_DownArrow},
    {"Home", ImGuiKey_Home},
    {"End", ImGuiKey_End},
    {"Delete", ImGuiKey_Delete},
    {"Backspace", ImGuiKey_Backspace},
    {"Space", ImGuiKey_Space},
    {"Enter", ImGuiKey_Enter},
    {"Escape", ImGuiKey_Escape},
    {"A", ImGuiKey_A},
    {"C", ImGuiKey_C},
    {"V", ImGuiKey_V},
    {"X", ImGuiKey_X},
    {"Y", ImGuiKey_Y},
    {"Z", ImGuiKey_Z},
};

/// ImGui scrolls a list by five lines for each notch.
constexpr float lines_per_notch = 5;

/// Text fields use the clipboard while a frame is built, and commands between frames.
bool is_for_field() { return ImGui::GetCurrentContext()->WithinFrameScope; }

}  // namespace

std::string InputEvent::shortcut() const {
  return std::string(ctrl ? "Ctrl+" : "") + (shift ? "Shift+" : "") + text;
}

void Input::push(InputEvent event) {
  using Kind = InputEvent::Kind;
  // Repeats that outrun the frames would go on after the key is let go, and so would scrolling.
  if (event.repeats && events_.size() > 2) return;
  const bool scrolls = event.kind == Kind::wheel || event.kind == Kind::swipe;
  if (scrolls && !events_.empty() && events_.back().kind == event.kind) {
    events_.back().vector += event.vector;
  } else {
    events_.push_back(std::move(event));
  }
}

void Input::deliver(Editor& editor) {
  using Kind = InputEvent::Kind;
  editor.get<Picking>().swipe = {0, 0};
  if (frames_owed_ > 0) --frames_owed_;
  if (frames_held_ > 0) {
    --frames_held_;
    return;
  }
  bool moved = false;
  bool typed = false;
  while (!events_.empty()) {
    const InputEvent event = events_.front();
    // A control must be hovered for a frame before it can be pressed.
    if (moved && event.kind != Kind::move) return;
    // A run of text goes in together, so that typing does not trail slow frames.
    const bool is_text = ImGui::GetIO().WantTextInput &&
                         (event.kind == Kind::text ||
                          (event.kind == Kind::key && event.text.size() == 1 && !event.ctrl));
    if (typed && !is_text) return;
    typed |= is_text && event.kind == Kind::text;
    moved = event.kind == Kind::move;
    events_.pop_front();
    owe_frames();
    if (apply(event, editor) && !is_text) return;
  }
}

bool Input::apply(const InputEvent& event, Editor& editor) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::key) return apply_key(event, editor);
  if (event.kind == Kind::move) compat::set_mouse_position(event.vector);
  if (event.kind == Kind::wheel) compat::add_wheel(event.vector);
  if (event.kind == Kind::swipe) {
    editor.get<Picking>().swipe = event.vector;
    compat::add_wheel(event.vector / (lines_per_notch * std::max(ImGui::GetFontSize(), 1.0F)));
  }
  if (event.kind == Kind::text)
    ImGui::GetIO().AddInputCharactersUTF8(with_stand_ins(event.text).c_str());
  if (event.kind == Kind::drop) {
    editor.get<ActionQueue>().defer([&editor, paths = event.paths] {
      editor.get<Files>().open_picked(DialogKind::open, paths);
    });
  }
  if (event.kind == Kind::button) {
    compat::set_modifiers(event.ctrl, event.shift);
    compat::set_mouse_button(event.code, event.down);
    frames_held_ = event.down ? 0 : 1;
  }
  return event.kind != Kind::move && event.kind != Kind::redraw;
}

bool Input::apply_key(const InputEvent& event, Editor& editor) {
  compat::set_modifiers(event.ctrl, event.shift);
  const std::string& name = event.text;
  const bool typing = ImGui::GetIO().WantTextInput;
  bool steers = false;
  if (event.code >= 0) {
    const auto& bench = editor.get<Viewer>();
    steering_.at(event.code) = event.down && !typing && !event.ctrl;
    steers = steering_[event.code] && bench.direction() > 0 && !bench.selection().names().empty();
  }
  editor.steer(Vec2(steering_[0], steering_[2]) - Vec2(steering_[1], steering_[3]));
  const bool plain_character = name.size() == 1 && !event.ctrl;
  for (const auto& [known, key] : field_keys) {
    if (name == known) compat::set_key(key, event.down && !plain_character);
  }
  if (event.down && !steers && !event.other_modifier) editor.press_keys(event.shortcut());
  // These can open a dialog or move the focus, which the next key must find done.
  if (!event.down && (event.ctrl || name == "Enter" || name == "Tab"))
    frames_held_ = settling_frames - 1;
  return !plain_character || (event.down && !typing);
}

const char* from_clipboard(std::string text) {
  static std::string kept;
  kept = std::move(text);
  if (!is_for_field()) return kept.c_str();
  std::erase_if(kept, [](char letter) { return letter == '\n' || letter == '\r'; });
  return (kept = with_stand_ins(kept)).c_str();
}

std::string for_clipboard(const char* text) {
  return is_for_field() ? without_stand_ins(text) : text;
}

}  // namespace shove::editor
