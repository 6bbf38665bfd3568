#include <limits>

#include "debug/text.hpp"
#include "tools/corners.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"
#include "workbench/scatter.hpp"

namespace shove::editor {
namespace {

/// A click drops a whole crowd, and a drag paints one.
class BrushTool final : public Tool {
 public:
  BrushTool(Workbench& bench, ActionQueue& actions, Brush& brush)
      : bench_(bench), actions_(actions), brush_(brush) {
    const float unit = usual_size(bench.frame());
    brush.width *= unit / brush.unit;
    brush.radius *= unit / brush.unit;
    brush.unit = unit;
  }

  void press(const Pointer& pointer) override {
    bench_.play(0);
    last_ = pointer.world;
    scatter_.emplace(bench_.present().world(), brush_,
                     static_cast<std::uint32_t>(bench_.frame().bodies.size()));
  }

  void drag(const Pointer& pointer) override {
    if (!scatter_) return;
    painted_ = true;
    constexpr float most_dabs = 256;
    const Vec2 way = pointer.world - last_;
    const int dabs = 1 + static_cast<int>(std::min(2 * length(way) / brush_.radius, most_dabs));
    for (int dab = 0; dab <= dabs; ++dab)
      scatter_->dab(last_ + way * (static_cast<float>(dab) / static_cast<float>(dabs)),
                    brush_.radius);
    last_ = pointer.world;
  }

  void release(const Pointer& /*pointer*/) override {
    if (!scatter_) return;
    if (!painted_) scatter_->dab(last_, std::numeric_limits<float>::infinity());
    scatter_->add_to(bench_);
    if (!painted_ && std::ssize(scatter_->bodies()) < brush_.count) {
      actions_.notice = "There was room for " + grouped(scatter_->bodies().size()) + " of " +
                        grouped(brush_.count) + ".";
    }
  }

  void forget_stroke() override {
    scatter_.reset();
    painted_ = false;
  }

  void draw(const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(canvas.camera);
    if (pointer) canvas.polygon({{pointer->world}, brush_.radius}, faded(palette::a, 0.6F), 1);
    if (!scatter_ || !painted_) return;
    for (const BodyDef& body : scatter_->bodies())
      canvas.body(body.shape, body.pose(), palette::a, 1, faded(palette::a, 0.2F));
    canvas.tag(last_, {1, 1}, grouped(scatter_->bodies().size()) + " of " + grouped(brush_.count),
               palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click to drop a whole crowd, or drag to paint one. Then Y gives it something to chase.";
  }

 private:
  Workbench& bench_;
  ActionQueue& actions_;
  const Brush& brush_;
  std::optional<Scatter> scatter_;
  Vec2 last_{0, 0};
  bool painted_ = false;
};

}  // namespace

void add_brush_tool(Parts& parts) {
  parts.add_tool({"brush", "Scatter a crowd", "U", "Click or paint. No two bodies overlap.",
                  make_tool<BrushTool>, "show-brush"});
}

}  // namespace shove::editor
