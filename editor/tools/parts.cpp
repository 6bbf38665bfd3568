#include <shove/error.hpp>

#include "document/compounds.hpp"
#include "tools/handles.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// Moves, turns and resizes the parts of the selected compound. It works in that body's frame.
class PartsTool final : public Tool {
 public:
  PartsTool(Workbench& bench, Picking& picking, const Snapping& snapping)
      : bench_(bench), picking_(picking), snapping_(snapping) {
    if (done()) return;
    bench.go_to(bench.step());
    picking.part = parts().size();  // None, so that none is preferred.
    if (picking.cursor) picking.part = part_at(local(*picking.cursor)).value_or(0);
  }

  void press(const Pointer& pointer) override {
    if (done()) return;
    start_ = local(pointer.world);
    for (const Handle& handle : handles()) {
      if (!handle_ && length(handle.at - start_) <= px(grab_radius) * snapping_.grain())
        handle_ = handle;
    }
    const std::optional<std::size_t> part = handle_ ? index() : part_at(start_);
    left_ = !part;
    if (left_) return;
    picking_.part = *part;
    original_ = held();
  }

  void drag(const Pointer& pointer) override {
    if (done()) return;
    const Vec2 by = local(pointer.world) - start_;
    BodyDef next = original_;
    if (handle_) {
      const bool turning = handle_->kind == HandleKind::rotate;
      next = dragged(next, *handle_, turning ? handle_->at + by : snap(handle_->at + by, false),
                     snapping_.grain(), snapping_.angle_step(pointer));
    } else {
      const Vec2 to = snap(next.position + by, true);
      for (const int axis : {0, 1}) {
        if (std::abs(by[axis]) >= snapping_.grain() / 2) next.position[axis] = to[axis];
      }
    }
    if (is_valid(next)) change(handle_ ? name_of(handle_->kind) : "Move a part", next);
  }

  void forget_stroke() override { handle_.reset(); }

  [[nodiscard]] bool takes(std::string_view keys) const override {
    for (const char* own : {"Enter", "Delete", "Backspace", "Ctrl+D", "E", "Shift+E", "Left",
                            "Right", "Up", "Down"}) {
      if (keys == own) return !done();
    }
    return false;
  }

  void key(std::string_view keys) override {
    BodyDef next = held();
    const float nudge = snapping_.grid_step() / 10;
    if (keys == "Enter") {
      left_ = true;
    } else if (keys == "Delete" || keys == "Backspace") {
      if (parts().size() == 1)
        throw Error("That is its last part. Escape, then Delete, removes it.");
      edit_parts(bench_, "Delete a part", [&](std::vector<Part>& all) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index()));
      });
    } else if (keys == "Ctrl+D") {
      next.position += Vec2{5 * nudge, -5 * nudge};
      edit_parts(bench_, "Duplicate a part",
                 [&](std::vector<Part>& all) { all.push_back(part_of(next)); });
      picking_.part = parts().size() - 1;
    } else if (keys.ends_with('E')) {
      next.angle += keys == "E" ? snap_degrees : -snap_degrees;
      change("Rotate", next);
    } else {
      const Vec2 way = Vec2(keys == "Right", keys == "Up") - Vec2(keys == "Left", keys == "Down");
      next.position += rotated(way * nudge, -body().angle);
      change("Nudge", next);
    }
  }

  [[nodiscard]] bool done() const override { return left_ || !selected_compound(bench_); }

  void draw(const Canvas& canvas) override {
    if (done()) return;
    const auto outline_of = [&](const BodyDef& part, ImU32 color, float width, ImU32 fill) {
      canvas.body(part.shape, {world(part.position), part.angle + body().angle}, color, width,
                  fill);
    };
    for (const Part& part : parts()) outline_of(body_of(part), faded(palette::text, 0.6F), 1, 0);
    outline_of(held(), palette::text, 2, faded(palette::text, 0.2F));
    const float point = px(1) * snapping_.grain();
    for (const Handle& handle : handles()) {
      const Vec2 at = world(handle.at);
      if (handle.kind == HandleKind::resize) {
        canvas.box({at - 3.5F * point, at + 3.5F * point}, palette::text, palette::canvas);
      } else {
        canvas.polygon({{at}, 4.5F * point}, palette::text, 1.5F, palette::canvas);
      }
    }
  }

  [[nodiscard]] const char* hint() const override {
    return "Drag a part or its handles. Ctrl+D copies it, and Delete removes it. Escape, or a "
           "click "
           "outside, ends.";
  }

 private:
  [[nodiscard]] const BodyDef& body() const {
    return bench_.frame().find(bench_.frame().selected[0])->def;
  }
  [[nodiscard]] const std::vector<Part>& parts() const { return selected_compound(bench_)->parts; }
  /// An undo may have taken parts away.
  [[nodiscard]] std::size_t index() const { return std::min(picking_.part, parts().size() - 1); }
  [[nodiscard]] BodyDef held() const { return body_of(parts()[index()]); }
  [[nodiscard]] Vec2 local(Vec2 at) const { return rotated(at - body().position, -body().angle); }
  [[nodiscard]] Vec2 world(Vec2 at) const { return body().position + rotated(at, body().angle); }
  [[nodiscard]] Vec2 snap(Vec2 at, bool tidies) const {
    if (snapping_.grid) return local(snapping_.snap_point(world(at)));
    return tidies ? tidied(at, snapping_.grain()) : at;
  }

  [[nodiscard]] std::vector<Handle> handles() const {
    std::vector<Handle> all = handles_of(held(), px(stalk_length) * snapping_.grain());
    std::erase_if(all, [](const Handle& handle) { return handle.kind == HandleKind::velocity; });
    return all;
  }

  /// Where several overlap, the one in hand, or else the last.
  [[nodiscard]] std::optional<std::size_t> part_at(Vec2 at) const {
    std::optional<std::size_t> found;
    for (std::size_t each = 0; each < parts().size() && in_range(at); ++each) {
      const BodyDef part = body_of(parts()[each]);
      const float gap = separation(part.shape, part.pose(), Disk{min_size}, {at}).distance;
      if (gap <= px(3) * snapping_.grain() && (!found || found != picking_.part)) found = each;
    }
    return found;
  }

  void change(const char* label, const BodyDef& next) {
    edit_parts(bench_, label,
               [&, at = index()](std::vector<Part>& all) { all.at(at) = part_of(next); });
  }

  Workbench& bench_;
  Picking& picking_;
  const Snapping& snapping_;
  Vec2 start_{0, 0};
  BodyDef original_;
  std::optional<Handle> handle_;
  bool left_ = false;
};

}  // namespace

void add_parts_tool(Parts& parts) {
  parts.add_tool({"parts", "Edit the parts", "", "Of a compound. A double-click does the same.",
                  make_tool<PartsTool>, "show-body",
                  [](Workbench& bench) { return selected_compound(bench) != nullptr; }});
}

}  // namespace shove::editor
