#include "tools/handles.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

/// A click makes a body of a round size that is at least this many points wide.
constexpr float clicked_size = 36;

/// Adds a box from corner to corner, or a disk from its centre outwards.
class ShapeTool final : public Tool {
 public:
  explicit ShapeTool(ToolKind kind) : box_(kind == ToolKind::box) {}

  void press(Editor& editor, const Pointer& pointer) override {
    start_ = tidied(pointer.world, 1 / editor.camera.scale);
    const auto size = static_cast<float>(round_up_nicely(px(clicked_size) / editor.camera.scale));
    centre_ = start_;
    size_ = Vec2{size};
    drawing_ = true;
  }

  void drag(Editor& editor, const Pointer& pointer) override {
    const float grain = std::max(1 / editor.camera.scale, min_size);
    const Vec2 span = pointer.world - start_;
    const auto side = [&](float size) { return std::max(tidied(std::abs(size), grain), grain); };
    if (box_) {
      size_ = {side(span.x), side(span.y)};
      centre_ = tidied(start_ + span * 0.5F, grain / 10);
    } else {
      size_ = Vec2{2 * side(length(span))};
    }
  }

  void release(Editor& editor, const Pointer& /*pointer*/) override {
    if (!drawing_) return;
    editor.bench.add(box_ ? "box" : "disk", {shape(), centre_});
    cancel();
    editor.defer([&editor] { editor.use_tool(ToolKind::select); });
  }

  void cancel() override { drawing_ = false; }

  void draw(Editor& /*editor*/, const Canvas& canvas) override {
    if (drawing_) canvas.body(shape(), {centre_}, palette::a, 2, faded(palette::a, 0.2F));
  }

  [[nodiscard]] const char* hint() const override {
    return box_ ? "Click to add a box, or drag from corner to corner. Escape cancels."
                : "Click to add a disk, or drag from its centre. Escape cancels.";
  }

 private:
  [[nodiscard]] Shape shape() const { return box_ ? Shape{Box{size_}} : Shape{Disk{size_.x / 2}}; }

  bool box_;
  Vec2 start_{0, 0};
  Vec2 centre_{0, 0};
  Vec2 size_{1, 1};
  bool drawing_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_shape_tool(ToolKind kind) { return std::make_unique<ShapeTool>(kind); }

}  // namespace shove::editor
