#pragma once

#include "app/filming.hpp"
#include "app/input.hpp"
#include "app/renderer.hpp"

namespace shove::editor {

/// The work of each frame, for whoever has the loop: a window or a page. The GL context must stay
/// current.
class Frames {
 public:
  /// Throws Error if a shader does not compile.
  Frames(Editor& editor, Input& input, float scale)
      : editor_(editor), input_(input), renderer_(editor, scale), filming_(editor) {}

  /// Whether the screen would change.
  [[nodiscard]] bool wanted() { return editor_.busy() || input_.pending(); }
  /// Between frames: takes in a watched game, autosaves and looks at the file.
  void attend();
  /// Takes input, lets time pass, and draws into the bound framebuffer unless that has no size.
  void make(int width, int height, float scale);
  /// When the last one began, as seconds_now() counts.
  [[nodiscard]] double last_start() const { return last_start_; }

 private:
  void export_view(int window_height);

  Editor& editor_;
  Input& input_;
  Renderer renderer_;
  Filming filming_;
  double last_start_ = seconds_now();
};

}  // namespace shove::editor
