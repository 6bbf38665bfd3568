#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

class RulerTool final : public Tool {
 public:
  RulerTool(Viewer& bench, const Snapping& snapping, const Camera& camera)
      : bench_(bench), snapping_(snapping), camera_(camera) {}

  void press(const Pointer& pointer) override { from_ = to_ = anchor(pointer.world); }
  void drag(const Pointer& pointer) override {
    to_ = anchor(pointer.world);
    if (!pointer.shift && !snapping_.angle) return;
    to_ = from_ +
          rotated({length(to_ - from_), 0}, snapping_.snap_angle(heading(to_ - from_), pointer));
  }
  void history_changed() override { to_ = from_; }

  void draw(const Canvas& canvas) override {
    const Vec2 span = to_ - from_;
    if (length(span) == 0) return;
    const Vec2 tick = Vec2{-span.y, span.x} / length(span) * px(6) / canvas.camera.scale;
    canvas.line(from_, to_, palette::text, 1.5F);
    for (const Vec2 end : {from_, to_}) canvas.line(end - tick, end + tick, palette::text, 1.5F);
    draw_gap(canvas, bench_.frame(), from_, to_);
    canvas.tag(to_, {0, 1},
               brief(length(span)) + " at " + brief(heading(span)) + "°   " + brief(span),
               palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return "Drag to measure; centres and corners attract. From one body to another it also gives "
           "their gap.";
  }

 private:
  /// The centre or corner of a body if one is close.
  Vec2 anchor(Vec2 point) {
    const float reach = px(7) / camera_.scale;
    const ShownBody* body = bench_.frame().pick(point, reach);
    if (!body) return snapping_.snap_point(point);
    for (const RoundedPolygon& piece : outline(body->def.shape, body->def.pose())) {
      for (const Vec2 corner : piece.points) {
        if (length(corner - point) <= reach) return corner;
      }
    }
    return length(body->def.position - point) <= reach ? body->def.position
                                                       : snapping_.snap_point(point);
  }

  Viewer& bench_;
  const Snapping& snapping_;
  const Camera& camera_;
  Vec2 from_{0, 0};
  Vec2 to_{0, 0};
};

}  // namespace

void add_ruler_tool(Parts& parts) {
  parts.add_tool({"ruler", "Ruler", "R", "Drag to measure.", make_tool<RulerTool>});
}

}  // namespace shove::editor
