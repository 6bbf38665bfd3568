#pragma once

#include <array>
#include <deque>
#include <string>

#include <shove/math.hpp>

struct GLFWwindow;

namespace shove::editor {

class Editor;

/// Queues a window's input. ImGui looks at buttons and keys once a frame, so it is given one change
/// a frame; otherwise a slow frame would swallow a quick click or key.
class Input {
 public:
  /// Takes over the window's input callbacks and user pointer.
  explicit Input(GLFWwindow* window);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  /// Hands over this frame's share.
  void deliver(Editor& editor);
  /// Asks for the frames that the interface needs to settle after a change.
  void owe_frames();
  /// True while there is input, or the interface has yet to settle after some.
  [[nodiscard]] bool pending() const { return !events_.empty() || frames_owed_ > 0; }

 private:
  enum class Kind { move, button, wheel, key, character, drop, redraw };

  struct Event {
    Kind kind = Kind::redraw;
    Vec2 vector{0, 0};
    int code = 0;
    int action = 0;
    int modifiers = 0;
    std::string path;
  };

  static void push(GLFWwindow* window, const Event& event);
  /// True if nothing more may be delivered in this frame.
  bool apply(const Event& event, Editor& editor);

  GLFWwindow* window_;
  std::deque<Event> events_;
  std::array<bool, 4> steering_{};  ///< Whether D, A, W and S are held.
  int frames_owed_;
  int frames_held_ = 0;
};

}  // namespace shove::editor
