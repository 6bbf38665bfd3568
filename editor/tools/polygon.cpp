#include <vector>

#include "debug/text.hpp"
#include "tools/corners.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// A concave outline becomes a compound. A refused one keeps its points, to be mended.
class PolygonTool final : public Tool {
 public:
  PolygonTool(Workbench& bench, ActionQueue& actions, const Snapping& snapping,
              const Camera& camera)
      : bench_(bench), actions_(actions), snapping_(snapping), camera_(camera) {}

  void release(const Pointer& pointer) override {
    const bool again = !points_.empty() && (is_near(camera_, pointer.world, points_.front()) ||
                                            is_near(camera_, pointer.world, points_.back()));
    if (again) {
      close();
    } else {
      points_.push_back(snapping_.snap_point(pointer.world));
    }
  }

  [[nodiscard]] bool takes(std::string_view keys) const override {
    return !points_.empty() && (keys == "Enter" || keys == "Backspace" || keys == "Ctrl+Z");
  }

  void key(std::string_view keys) override {
    actions_.error.clear();
    if (keys == "Enter") {
      close();
    } else {
      points_.pop_back();
    }
  }

  void draw(const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(camera_);
    if (pointer) canvas.dot(snapping_.snap_point(pointer->world), palette::a);
    if (points_.empty()) return;
    canvas.path(points_, palette::a, 2);
    for (std::size_t index = 0; index < points_.size(); ++index) {
      canvas.dot(points_[index], palette::a);
      // The error names points by these numbers.
      if (!actions_.error.empty())
        canvas.tag(points_[index], {-1, -1}, grouped(index), palette::alarm);
    }
    canvas.polygon({{points_.front()}, px(same_point) / canvas.camera.scale}, palette::text, 1.5F);
    const Vec2 next = pointer ? snapping_.snap_point(pointer->world) : points_.back();
    canvas.line(points_.back(), next, palette::a);
    canvas.dashed_line(next, points_.front(), palette::dim);
  }

  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] bool adds() const override { return true; }

  [[nodiscard]] const char* hint() const override {
    return "Click each corner, then the first again or Enter. Backspace takes one back. A concave "
           "outline is split into parts.";
  }

 private:
  void close() {
    add_body(bench_, "polygon", body_of_outline(points_, snapping_.grain()));
    points_.clear();
    done_ = true;
  }

  Workbench& bench_;
  ActionQueue& actions_;
  const Snapping& snapping_;
  const Camera& camera_;
  std::vector<Vec2> points_;
  bool done_ = false;
};

}  // namespace

void add_polygon_tool(Parts& parts) {
  parts.add_tool({"polygon", "Add a polygon", "O", "Click each corner. It may be concave.",
                  make_tool<PolygonTool>});
}

}  // namespace shove::editor
