#include "debug/text.hpp"
#include "document/walls.hpp"
#include "tools/corners.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// A drag on the grid, which is a room's diagonal or a door's leaf.
template <bool IsDoor>
class RoomTool final : public Tool {
 public:
  RoomTool(Workbench& bench, const Snapping& snapping) : bench_(bench), snapping_(snapping) {}

  void press(const Pointer& pointer) override {
    to_ = corner_at(pointer);
    from_ = to_;
    thickness_ = usual_size(bench_.frame()) / (IsDoor ? 4 : 2);
  }
  void drag(const Pointer& pointer) override { to_ = corner_at(pointer); }

  void release(const Pointer& /*pointer*/) override {
    if (!has_size()) return;
    if (IsDoor) {
      add_door(bench_, *from_, to_, thickness_);
    } else {
      add_room(bench_, box_between(*from_, to_), thickness_);
    }
    done_ = true;
  }

  void forget_stroke() override { from_.reset(); }
  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] bool adds() const override { return true; }

  void draw(const Canvas& canvas) override {
    if (const auto pointer = hovering(canvas.camera)) canvas.dot(corner_at(*pointer), palette::a);
    if (!has_size()) return;
    const Aabb room = box_between(*from_, to_);
    if (IsDoor) {
      canvas.line(*from_, to_, palette::a, 4);
      canvas.dot(*from_, palette::text, 5);
    } else {
      for (const float by : {-thickness_ / 2, thickness_ / 2})
        canvas.box(grown(room, by), palette::a);
    }
    canvas.tag(to_, {1, 1},
               IsDoor ? brief(length(to_ - *from_))
                      : brief(size_of(room).x) + " × " + brief(size_of(room).y),
               palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return IsDoor
               ? "Drag from the hinge to the tip. A wall that it lies in gets a gap. Ctrl leaves "
                 "the grid."
               : "Drag from corner to corner. A wall that is there is shared. Ctrl leaves the "
                 "grid.";
  }

 private:
  /// On the grid, or else in the middle of the wall that the pointer is on.
  [[nodiscard]] Vec2 corner_at(const Pointer& pointer) const {
    const Vec2 corner = snapping_.snap_corner(pointer);
    const ShownBody* under = bench_.frame().pick(pointer.world, px(same_point) * snapping_.grain());
    return under && !pointer.ctrl ? along_wall(under->def, corner) : corner;
  }

  [[nodiscard]] bool has_size() const {
    return from_ && (IsDoor ? to_ != *from_ : to_.x != from_->x && to_.y != from_->y);
  }

  Workbench& bench_;
  const Snapping& snapping_;
  std::optional<Vec2> from_;
  Vec2 to_{0, 0};
  float thickness_ = 1;
  bool done_ = false;
};

}  // namespace

void add_room_tool(Parts& parts) {
  parts.add_tool({"room", "Add a room", "Shift+B", "Drag from corner to corner for four walls.",
                  make_tool<RoomTool<false>>});
  parts.add_tool({"door", "Add a door", "Shift+D", "Drag along a wall, from the hinge to the tip.",
                  make_tool<RoomTool<true>>});
}

}  // namespace shove::editor
