#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "app/gif.hpp"
#include "shell/editor.hpp"

namespace shove::editor {

/// Meets Scenery::animation, by taking the editor through its steps and reading the view.
class Filming {
 public:
  explicit Filming(Editor& editor) : editor_(editor) {}

  /// Call it after each frame is drawn. Throws Error, and ends the animation, if it cannot be made.
  void take_frame(int window_height);

 private:
  void advance(int window_height);

  Editor& editor_;
  std::optional<Gif> gif_;
  glm::ivec2 size_{0};
  int step_ = 0;
  int stride_ = 1;
  int step_before_ = 0;  ///< Where the user was.
};

}  // namespace shove::editor
