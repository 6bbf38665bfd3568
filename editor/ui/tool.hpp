#pragma once

#include <string_view>

#include <shove/math.hpp>

namespace shove::editor {

class Canvas;

struct Pointer {
  Vec2 world{0, 0};
  Vec2 pixel{0, 0};
  bool shift = false;
  bool ctrl = false;
  bool twice = false;  ///< The press is the second of a double-click.
};

/// What the left button does in the viewport. A stroke is press, any drags, then release or cancel,
/// and the editor makes its edits one undo step.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual void press(const Pointer& /*pointer*/) {}
  /// Only once the pointer has left the place of the press.
  virtual void drag(const Pointer& /*pointer*/) {}
  virtual void release(const Pointer& /*pointer*/) {}
  /// After every stroke, whether it was released or cancelled.
  virtual void forget_stroke() {}

  /// Whether key() gets this shortcut, ahead of the commands.
  [[nodiscard]] virtual bool takes(std::string_view /*keys*/) const { return false; }
  virtual void key(std::string_view /*keys*/) {}
  /// After an undo or a redo.
  virtual void history_changed() {}

  /// Before the overlays: tells the canvas where no tag may go.
  virtual void claim_room(const Canvas& /*canvas*/) {}
  /// Handles and previews.
  virtual void draw(const Canvas& canvas) = 0;
  /// True once it has done its job, and should be put down.
  [[nodiscard]] virtual bool done() const { return false; }
  /// The id of the tool that follows it then.
  [[nodiscard]] virtual const char* successor() const { return "select"; }
  /// Whether it adds bodies, and so stays in hand if the user wants that.
  [[nodiscard]] virtual bool adds() const { return false; }
  /// One line for the status bar.
  [[nodiscard]] virtual const char* hint() const = 0;
};

}  // namespace shove::editor
