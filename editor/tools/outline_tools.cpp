// Tools that are given a run of points: walls and polygons.

#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

/// A click within this many points of the run's first or last point means that point.
constexpr float same_point = 7;

bool is_near(const Editor& editor, Vec2 a, Vec2 b) {
  return length(a - b) * editor.camera.scale <= px(same_point);
}

std::optional<Pointer> hovering(const Editor& editor) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 mouse = vec(io.MousePos);
  if (!holds(editor.camera.screen, mouse)) return std::nullopt;
  return Pointer{editor.camera.to_world(mouse), mouse, io.KeyShift, io.KeyCtrl};
}

void leave(Editor& editor) {
  editor.defer([&editor] { editor.use_tool(ToolKind::select); });
}

/// Each click or drag lays a wall from the last corner.
class WallTool final : public Tool {
 public:
  void press(Editor& editor, const Pointer& pointer) override {
    starting_ = corners_.empty();
    if (!starting_) return;
    thickness_ = editor.grid_step() / 2;
    corners_.push_back(corner_at(editor, pointer));
  }

  void release(Editor& editor, const Pointer& pointer) override {
    if (corners_.empty()) return;
    const Vec2 corner = corner_at(editor, pointer);
    if (is_near(editor, corner, corners_.back())) {
      if (!starting_) corners_.clear();
      return;
    }
    editor.bench.add("wall", wall_between(corners_.back(), corner, thickness_));
    editor.bench.select({});
    corners_.push_back(corner);
    if (corner == corners_.front()) corners_.clear();
  }

  [[nodiscard]] bool takes(std::string_view keys) const override { return keys == "Enter"; }
  void key(Editor& editor, std::string_view /*keys*/) override { leave(editor); }
  void history_changed() override { corners_.clear(); }

  void draw(Editor& editor, const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(editor);
    if (!pointer) return;
    const Vec2 corner = corner_at(editor, *pointer);
    canvas.dot(corner, palette::a);
    if (corners_.empty() || !(length(corner - corners_.back()) < max_magnitude / 4)) return;
    const BodyDef wall = wall_between(corners_.back(), corner, thickness_);
    canvas.polygon({{corners_.back()}, px(4) / canvas.camera.scale}, palette::a, 1.5F);
    if (!is_valid(wall)) return;
    canvas.body(wall.shape, wall.pose(), palette::a, 1.5F, faded(palette::a, 0.2F));
    canvas.tag(corner, {1, 1}, brief(length(corner - corners_.back())), palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click each corner. Click the last again to start a new run; Enter or Escape ends. "
           "Ctrl leaves the grid.";
  }

 private:
  [[nodiscard]] Vec2 corner_at(const Editor& editor, const Pointer& pointer) const {
    if (!corners_.empty() && is_near(editor, pointer.world, corners_.front()))
      return corners_.front();
    if (!corners_.empty() && (pointer.shift || editor.snaps.angle)) {
      const Vec2 span = pointer.world - corners_.back();
      const float size = pointer.ctrl ? tidied(length(span), editor.grain())
                                      : snapped(length(span), editor.grid_step());
      return corners_.back() + rotated({size, 0}, editor.snap_angle(heading(span), pointer));
    }
    return pointer.ctrl ? tidied(pointer.world, editor.grain())
                        : snapped(pointer.world, grid_spacing(editor.camera));
  }

  std::vector<Vec2> corners_;
  float thickness_ = 1;
  bool starting_ = false;
};

/// A concave outline becomes a compound. A refused one keeps its points, to be mended.
class PolygonTool final : public Tool {
 public:
  void release(Editor& editor, const Pointer& pointer) override {
    const bool again = !points_.empty() && (is_near(editor, pointer.world, points_.front()) ||
                                            is_near(editor, pointer.world, points_.back()));
    if (again) {
      close(editor);
    } else {
      points_.push_back(editor.snap_point(pointer.world));
    }
  }

  [[nodiscard]] bool takes(std::string_view keys) const override {
    return !points_.empty() && (keys == "Enter" || keys == "Backspace" || keys == "Ctrl+Z");
  }

  void key(Editor& editor, std::string_view keys) override {
    editor.error.clear();
    if (keys == "Enter") {
      close(editor);
    } else {
      points_.pop_back();
    }
  }

  void draw(Editor& editor, const Canvas& canvas) override {
    const std::optional<Pointer> pointer = hovering(editor);
    if (pointer) canvas.dot(editor.snap_point(pointer->world), palette::a);
    if (points_.empty()) return;
    canvas.path(points_, palette::a, 2);
    for (std::size_t index = 0; index < points_.size(); ++index) {
      canvas.dot(points_[index], palette::a);
      // The error names points by these numbers.
      if (!editor.error.empty())
        canvas.tag(points_[index], {-1, -1}, grouped(index), palette::alarm);
    }
    canvas.polygon({{points_.front()}, px(same_point) / canvas.camera.scale}, palette::text, 1.5F);
    const Vec2 next = pointer ? editor.snap_point(pointer->world) : points_.back();
    canvas.line(points_.back(), next, palette::a);
    canvas.dashed_line(next, points_.front(), palette::dim);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click each corner, then the first again or Enter. Backspace takes one back. A concave "
           "outline is split into parts.";
  }

 private:
  void close(Editor& editor) {
    editor.bench.add("polygon", body_of_outline(points_, editor.grain()));
    points_.clear();
    leave(editor);
  }

  std::vector<Vec2> points_;
};

}  // namespace

std::unique_ptr<Tool> make_wall_tool() { return std::make_unique<WallTool>(); }
std::unique_ptr<Tool> make_polygon_tool() { return std::make_unique<PolygonTool>(); }

}  // namespace shove::editor
