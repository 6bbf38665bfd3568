#pragma once

#include <memory>
#include <string_view>

#include <shove/math.hpp>

namespace shove::editor {

class Canvas;
struct Editor;

struct Pointer {
  Vec2 world{0, 0};
  Vec2 pixel{0, 0};
  bool shift = false;
  bool ctrl = false;
};

enum class ToolKind { select, box, disk, capsule, polygon, wall, ruler, probe };

/// What the left button does in the viewport. A stroke is press, any drags, then release or cancel,
/// and the editor makes its edits one undo step.
class Tool {
 public:
  virtual ~Tool() = default;

  virtual void press(Editor& /*editor*/, const Pointer& /*pointer*/) {}
  /// Only once the pointer has left the place of the press.
  virtual void drag(Editor& /*editor*/, const Pointer& /*pointer*/) {}
  virtual void release(Editor& /*editor*/, const Pointer& /*pointer*/) {}
  /// After every stroke, whether it was released or cancelled.
  virtual void forget_stroke() {}

  /// Whether key() gets this shortcut, ahead of the commands.
  [[nodiscard]] virtual bool takes(std::string_view /*keys*/) const { return false; }
  virtual void key(Editor& /*editor*/, std::string_view /*keys*/) {}
  /// After an undo or a redo.
  virtual void history_changed() {}

  /// Before the overlays: tells the canvas where no tag may go.
  virtual void claim_room(Editor& /*editor*/, const Canvas& /*canvas*/) {}
  /// Handles and previews.
  virtual void draw(Editor& editor, const Canvas& canvas) = 0;
  /// One line for the status bar.
  [[nodiscard]] virtual const char* hint() const = 0;
};

[[nodiscard]] std::unique_ptr<Tool> make_select_tool();
[[nodiscard]] std::unique_ptr<Tool> make_shape_tool(ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_wall_tool();
[[nodiscard]] std::unique_ptr<Tool> make_polygon_tool();
[[nodiscard]] std::unique_ptr<Tool> make_ruler_tool();
[[nodiscard]] std::unique_ptr<Tool> make_probe_tool();

}  // namespace shove::editor
