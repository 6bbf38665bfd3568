#include <vector>

#include "debug/text.hpp"
#include "document/walls.hpp"
#include "tools/corners.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// Each click or drag lays a wall from the last corner.
class WallTool final : public Tool {
 public:
  WallTool(Workbench& bench, const Snapping& snapping, const Camera& camera)
      : bench_(bench), snapping_(snapping), camera_(camera) {}

  void press(const Pointer& pointer) override {
    starting_ = corners_.empty();
    if (!starting_) return;
    thickness_ = usual_size(bench_.frame()) / 2;
    corners_.push_back(corner_at(pointer));
  }

  void release(const Pointer& pointer) override {
    if (corners_.empty()) return;
    const Vec2 corner = corner_at(pointer);
    if (is_near(camera_, corner, corners_.back())) {
      if (!starting_) corners_.clear();
      return;
    }
    add_body(bench_, "wall", wall_between(corners_.back(), corner, thickness_));
    bench_.select({});
    corners_.push_back(corner);
    if (corner == corners_.front()) corners_.clear();
  }

  [[nodiscard]] bool takes(std::string_view keys) const override { return keys == "Enter"; }
  void key(std::string_view /*keys*/) override { done_ = true; }
  void history_changed() override { corners_.clear(); }

  void draw(const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(camera_);
    if (!pointer) return;
    const Vec2 corner = corner_at(*pointer);
    canvas.dot(corner, palette::a);
    if (corners_.empty() || !(length(corner - corners_.back()) < max_magnitude / 4)) return;
    const BodyDef wall = wall_between(corners_.back(), corner, thickness_);
    canvas.polygon({{corners_.back()}, px(4) / canvas.camera.scale}, palette::a, 1.5F);
    if (!is_valid(wall)) return;
    canvas.body(wall.shape, wall.pose(), palette::a, 1.5F, faded(palette::a, 0.2F));
    canvas.tag(corner, {1, 1}, brief(length(corner - corners_.back())), palette::text);
  }

  [[nodiscard]] bool done() const override { return done_; }

  [[nodiscard]] const char* hint() const override {
    return "Click each corner. Click the last again to start a new run; Enter or Escape ends. "
           "Ctrl leaves the grid.";
  }

 private:
  [[nodiscard]] Vec2 corner_at(const Pointer& pointer) const {
    if (!corners_.empty() && is_near(camera_, pointer.world, corners_.front()))
      return corners_.front();
    if (!corners_.empty() && (pointer.shift || snapping_.angle)) {
      const Vec2 span = pointer.world - corners_.back();
      const float size = pointer.ctrl ? tidied(length(span), snapping_.grain())
                                      : snapped(length(span), snapping_.grid_step());
      return corners_.back() + rotated({size, 0}, snapping_.snap_angle(heading(span), pointer));
    }
    return snapping_.snap_corner(pointer);
  }

  Workbench& bench_;
  const Snapping& snapping_;
  const Camera& camera_;
  std::vector<Vec2> corners_;
  float thickness_ = 1;
  bool starting_ = false;
  bool done_ = false;
};

}  // namespace

void add_wall_tool(Parts& parts) {
  parts.add_tool({"wall", "Lay walls", "L", "Click each corner of a run.", make_tool<WallTool>});
}

}  // namespace shove::editor
