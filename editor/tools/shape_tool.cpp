#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

/// A click makes a body of a round size that is at least this many points wide.
constexpr float clicked_size = 36;

/// Adds a box from corner to corner, a disk from its centre, or a capsule from cap to cap.
class ShapeTool final : public Tool {
 public:
  explicit ShapeTool(ToolKind kind) : kind_(kind) {}

  void press(Editor& editor, const Pointer& pointer) override {
    start_ = editor.snap_point(pointer.world);
    const float wanted = std::max(px(clicked_size) / editor.camera.scale, 4 * min_size);
    const auto size = static_cast<float>(round_up_nicely(wanted));
    body_ = {Box{Vec2{size}}, start_};
    if (kind_ == ToolKind::disk) body_->shape = Disk{size / 2};
    if (kind_ == ToolKind::capsule) body_->shape = Capsule{size, size / 4};
  }

  void drag(Editor& editor, const Pointer& pointer) override {
    if (!body_) return;
    const float grain = editor.grain();
    Vec2 span = (editor.snaps.grid ? editor.snap_point(pointer.world) : pointer.world) - start_;
    const auto side = [&](float size) {
      return std::clamp(tidied(std::abs(size), grain), grain, max_magnitude);
    };
    if (auto* disk = std::get_if<Disk>(&body_->shape)) {
      disk->radius = side(length(span));
      return;
    }
    if (auto* box = std::get_if<Box>(&body_->shape)) box->size = {side(span.x), side(span.y)};
    if (auto* capsule = std::get_if<Capsule>(&body_->shape)) {
      capsule->length = side(length(span));
      body_->angle = editor.snap_angle(heading(span), pointer);
      span = rotated({capsule->length, 0}, body_->angle);
    }
    body_->position = tidied(start_ + span * 0.5F, grain / 10);
  }

  void release(Editor& editor, const Pointer& /*pointer*/) override {
    if (!body_) return;
    editor.bench.add(kind_ == ToolKind::box    ? "box"
                     : kind_ == ToolKind::disk ? "disk"
                                               : "capsule",
                     *body_);
    editor.defer([&editor] { editor.use_tool(ToolKind::select); });
  }

  void forget_stroke() override { body_.reset(); }

  void draw(Editor& /*editor*/, const Canvas& canvas) override {
    if (!body_ || !is_valid(*body_)) return;
    canvas.body(body_->shape, body_->pose(), palette::a, 2, faded(palette::a, 0.2F));
    const Aabb box = bounding_box(body_->shape, body_->pose());
    const Vec2 size = size_of(bounding_box(body_->shape, {}));
    canvas.tag({centre_of(box).x, box.min.y}, {0, -1}, brief(size.x) + " × " + brief(size.y),
               palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    if (kind_ == ToolKind::box)
      return "Click to add a box, or drag from corner to corner. Escape cancels.";
    return kind_ == ToolKind::disk
               ? "Click to add a disk, or drag from its centre. Escape cancels."
               : "Click to add a capsule, or drag from cap to cap. Escape cancels.";
  }

 private:
  ToolKind kind_;
  Vec2 start_{0, 0};
  std::optional<BodyDef> body_;
};

}  // namespace

std::unique_ptr<Tool> make_shape_tool(ToolKind kind) { return std::make_unique<ShapeTool>(kind); }

}  // namespace shove::editor
