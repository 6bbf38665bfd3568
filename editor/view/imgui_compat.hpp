#pragma once

// Dear ImGui, and everything that differs between the versions we build with.

#include <algorithm>
#include <string_view>

#include <imgui.h>
#include <imgui_internal.h>

#include <shove/math.hpp>

namespace shove::editor {

[[nodiscard]] inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }

namespace compat {

/// A child window with the usual padding and no border.
inline void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

/// Takes the first character off UTF-8. One that Dear ImGui cannot hold reads as U+FFFD.
inline unsigned take_character(std::string_view& text) {
  unsigned character = 0;
  const int size = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
  text.remove_prefix(std::clamp<std::size_t>(size, 1, text.size()));
  return character;
}

template <auto Get, auto Set>
void set_clipboard() {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return Get(); };
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* s) { Set(s); };
#else
  ImGui::GetIO().GetClipboardTextFn = [](void*) { return Get(); };
  ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { Set(text); };
#endif
}

#if IMGUI_VERSION_NUM >= 18900

inline void set_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
inline void set_mouse_position(Vec2 at) { ImGui::GetIO().AddMousePosEvent(at.x, at.y); }
inline void set_mouse_button(int button, bool down) {
  ImGui::GetIO().AddMouseButtonEvent(button, down);
}
inline void add_wheel(Vec2 by) { ImGui::GetIO().AddMouseWheelEvent(by.x, by.y); }
inline void set_modifiers(bool ctrl, bool shift) {
  set_key(ImGuiMod_Ctrl, ctrl);
  set_key(ImGuiMod_Shift, shift);
}

#else

inline void set_key(ImGuiKey key, bool down) {
  ImGui::GetIO().KeyMap[key] = key;
  ImGui::GetIO().KeysDown[key] = down;
}
inline void set_mouse_position(Vec2 at) { ImGui::GetIO().MousePos = im(at); }
inline void set_mouse_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
inline void add_wheel(Vec2 by) {
  ImGui::GetIO().MouseWheelH += by.x;
  ImGui::GetIO().MouseWheel += by.y;
}
inline void set_modifiers(bool ctrl, bool shift) {
  ImGui::GetIO().KeyCtrl = ctrl;
  ImGui::GetIO().KeyShift = shift;
}

#endif

}  // namespace compat
}  // namespace shove::editor
