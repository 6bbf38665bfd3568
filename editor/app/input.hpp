#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include <shove/math.hpp>

namespace shove::editor {

class Editor;

/// What a window or a page reports.
struct InputEvent {
  /// A wheel turns by notches, and a trackpad swipes by pixels.
  enum class Kind { move, button, wheel, swipe, key, text, drop, redraw };

  /// A pointer position that hovers nothing.
  static constexpr Vec2 nowhere{-1, -1};

  Kind kind = Kind::redraw;
  Vec2 vector{0, 0};
  /// An ImGuiMouseButton. For a key, 0 to 3 at the places of D, A, W and S, and otherwise -1.
  int code = 0;
  bool down = false;
  bool repeats = false;
  bool ctrl = false;
  bool shift = false;
  bool other_modifier = false;  ///< With it, a key is no shortcut.
  std::string text;             ///< What was typed, or the key as shortcuts name it.
  std::vector<std::string> paths;

  /// Of a key, such as "Ctrl+Shift+Z".
  [[nodiscard]] std::string shortcut() const;
};

/// Queues input. ImGui looks at buttons and keys once a frame, so it is given one change a frame;
/// otherwise a slow frame would swallow a quick click or key.
class Input {
 public:
  void push(InputEvent event);
  /// Hands over this frame's share.
  void deliver(Editor& editor);
  /// Asks for the frames that the interface needs to settle after a change.
  void owe_frames() { frames_owed_ = settling_frames; }
  /// True while there is input, or the interface has yet to settle after some.
  [[nodiscard]] bool pending() const { return !events_.empty() || frames_owed_ > 0; }

 private:
  /// Popups, tables and hovering take ImGui a few frames to lay out.
  static constexpr int settling_frames = 4;

  /// True if nothing more may be delivered in this frame.
  bool apply(const InputEvent& event, Editor& editor);
  bool apply_key(const InputEvent& event, Editor& editor);

  std::deque<InputEvent> events_;
  std::array<bool, 4> steering_{};  ///< Whether D, A, W and S are held.
  int frames_owed_ = settling_frames;
  int frames_held_ = 0;
};

/// A line of the clipboard for a text field, or all of it for a command. Valid until the next call.
[[nodiscard]] const char* from_clipboard(std::string text);
[[nodiscard]] std::string for_clipboard(const char* text);

}  // namespace shove::editor
