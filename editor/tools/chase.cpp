#include "tools/corners.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// Gives the selection the body or the point that is clicked as its target.
class ChaseTool final : public Tool {
 public:
  ChaseTool(Workbench& bench, const Snapping& snapping) : bench_(bench), snapping_(snapping) {}

  void release(const Pointer& pointer) override {
    if (const ShownBody* body = body_at(pointer)) {
      chase_with_selection(bench_, body->look->name);
    } else {
      chase_with_selection(bench_, snapping_.snap_point(pointer.world));
    }
    done_ = true;
  }

  [[nodiscard]] bool done() const override { return done_ || !has_selection(bench_); }

  void draw(const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(canvas.camera);
    if (!pointer || done()) return;
    const ShownBody* body = body_at(*pointer);
    const Vec2 target = body ? body->def.position : snapping_.snap_point(pointer->world);
    canvas.arrow(centre_of(bench_.frame().selection_box()), target, palette::a);
    canvas.tag(target, {1, 1}, "chase " + (body ? body->look->name : "this point"), palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click the body or the point that the selection is to chase. The Body tab has the "
           "speed.";
  }

 private:
  [[nodiscard]] const ShownBody* body_at(const Pointer& pointer) const {
    return bench_.frame().pick(pointer.world, px(3) * snapping_.grain());
  }

  Workbench& bench_;
  const Snapping& snapping_;
  bool done_ = false;
};

}  // namespace

void add_chase_tool(Parts& parts) {
  parts.add_tool({"chase", "Chase…", "Y", "The selection runs at a body or a point.",
                  make_tool<ChaseTool>, "show-body", has_selection});
}

}  // namespace shove::editor
