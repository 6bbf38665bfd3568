#include <unordered_map>

#include "debug/text.hpp"
#include "document/anchors.hpp"
#include "document/edits.hpp"
#include "tools/handles.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr float touch_reach = 9;
/// On a body smaller than this many points, resize handles would leave nothing to drag.
constexpr float least_resizable = 26;
/// Larger selections move without snapping to touch.
constexpr std::size_t max_touching = 64;

/// One at a body's centre would be in the way of moving it, unless the user is at work on the link.
std::vector<Handle> anchor_handles(const Frame& frame, const Panes& panes) {
  if (frame.selected.size() != 2) return {};
  const PairRule rule = frame.runner->world().pair_rule(frame.selected[0], frame.selected[1]);
  std::vector<Handle> handles;
  for (const int end : {0, 1}) {
    if (std::isfinite(rule.max_distance) &&
        (rule.anchors[end] != Vec2{0, 0} || panes.shows("show-pair")))
      handles.push_back(
          {HandleKind::anchor,
           {},
           anchor_in_world(frame.find(frame.selected[end])->def.pose(), rule.anchors[end]),
           end});
  }
  return handles;
}

std::vector<Handle> visible_handles(Workbench& bench, const Camera& camera, const Panes& panes) {
  const Frame& frame = bench.frame();
  if (frame.selected.empty() || bench.direction() != 0 || bench.moment()) return {};
  for (const BodyId id : frame.selected) {
    if (!frame.find(id)->reachable()) return {};
  }
  const float stalk = px(stalk_length) / camera.scale;
  if (frame.selected.size() > 1) {
    const Aabb box = frame.selection_box();
    std::vector<Handle> handles = anchor_handles(frame, panes);
    handles.push_back(
        {HandleKind::rotate_all, {0, 1}, {centre_of(box).x, box.max.y + 1.5F * stalk}});
    return handles;
  }
  const BodyDef& def = frame.find(frame.selected[0])->def;
  std::vector<Handle> handles = handles_of(def, stalk);
  const Vec2 pixels = size_of(bounding_box(def.shape, {})) * camera.scale;
  std::erase_if(handles, [&](const Handle& handle) {
    const bool cramped = (handle.side.x == 0 || pixels.x < px(least_resizable)) &&
                         (handle.side.y == 0 || pixels.y < px(least_resizable));
    return (handle.kind == HandleKind::resize || handle.kind == HandleKind::corner) && cramped;
  });
  return handles;
}

bool is_angular(HandleKind kind) {
  return kind == HandleKind::rotate || kind == HandleKind::rotate_all || kind == HandleKind::spin ||
         kind == HandleKind::limit;
}

const char* purpose_of(HandleKind kind) {
  if (kind == HandleKind::velocity) return "velocity";
  if (kind == HandleKind::spin) return "angular velocity";
  if (kind == HandleKind::pivot) return "pivot";
  if (kind == HandleKind::limit) return "limit";
  if (kind == HandleKind::anchor) return "anchor";
  return kind == HandleKind::rotate || kind == HandleKind::rotate_all ? "rotate" : nullptr;
}

/// Where the handle's stalk begins, or the handle's own place if it has none.
Vec2 foot_of(const Frame& frame, const Handle& handle, float point) {
  if (handle.kind == HandleKind::rotate_all) return {handle.at.x, frame.selection_box().max.y};
  if (handle.kind != HandleKind::rotate) return handle.at;
  return handle.at - rotated({0, point * stalk_length}, frame.find(frame.selected[0])->def.angle);
}

void draw_handle(const Canvas& canvas, const Frame& frame, const Handle& handle) {
  const float point = px(1) / canvas.camera.scale;
  const BodyDef& def = frame.find(frame.selected[0])->def;
  if (handle.kind == HandleKind::resize) {
    canvas.box({handle.at - 3.5F * point, handle.at + 3.5F * point}, palette::a, palette::canvas);
    return;
  }
  ImU32 color = palette::a;
  if (handle.kind == HandleKind::rotate) {
    canvas.line(foot_of(frame, handle, point), handle.at, color);
  } else if (handle.kind == HandleKind::rotate_all) {
    canvas.box(frame.selection_box(), faded(color, 0.25F));
    canvas.line(foot_of(frame, handle, point), handle.at, faded(color, 0.5F));
  } else if (handle.kind == HandleKind::velocity) {
    color = palette::text;
    const Vec2 tip = def.position + def.velocity * arrow_seconds;
    canvas.arrow(def.position, tip, color, 1.5F);
    if (tip != handle.at)
      canvas.arrow(handle.at - Vec2{18 * point, 0}, handle.at - Vec2{5 * point, 0}, palette::dim,
                   1);
  } else if (handle.kind != HandleKind::corner) {
    color = palette::text;
  }
  const ImU32 fill = handle.kind == HandleKind::velocity ? 0 : palette::canvas;
  canvas.polygon({{handle.at}, 4.5F * point}, color, 1.5F, fill);
}

/// Picks, moves and works the handles; on empty ground it selects by rectangle.
class SelectTool final : public Tool {
 public:
  SelectTool(Workbench& bench, Picking& picking, const Snapping& snapping, const Camera& camera)
      : bench_(bench), picking_(picking), snapping_(snapping), camera_(camera) {}

  void press(const Pointer& pointer) override {
    start_ = pointer.world;
    const float reach = px(grab_radius) / camera_.scale;
    for (const Handle& handle : visible_handles(bench_, camera_, picking_.panes)) {
      if (!handle_ && length(handle.at - pointer.world) <= reach) handle_ = handle;
    }
    if (!handle_) {
      const ShownBody* body = bench_.frame().pick(pointer.world, reach / 2);
      if (!body) return;
      grabbed_ = body->look->name;
      original_ = body->def;
      opens_parts_ = pointer.twice && !pointer.shift && !pointer.ctrl &&
                     std::holds_alternative<Compound>(original_.shape);
      if (pointer.shift || pointer.ctrl || !body->selected) {
        picking_.choose(grabbed_, pointer.shift || pointer.ctrl);
      }
    }
    const Frame& frame = bench_.frame();
    for (const BodyId id : frame.selected) starts_[frame.name(id)] = frame.find(id)->def;
    if (!handle_) return;
    original_ = frame.find(frame.selected[0])->def;
    centre_ = centre_of(frame.selection_box());
  }

  void drag(const Pointer& pointer) override {
    dragged_ = true;
    // A body that the press took out of the selection drags nothing.
    const bool holds_body = starts_.contains(grabbed_);
    if (handle_) {
      drag_handle(pointer);
    } else if (grabbed_.empty()) {
      rectangle_ = box_between(start_, pointer.world);
    } else if (holds_body && bench_.direction() > 0) {
      bench_.pull(grabbed_, original_.position + pointer.world - start_);
    } else if (holds_body) {
      bench_.play(0);
      move(pointer.world - start_);
    }
  }

  void release(const Pointer& pointer) override {
    const bool adding = pointer.shift || pointer.ctrl;
    if (!handle_ && grabbed_.empty()) {
      Selection selection = adding ? bench_.selection() : Selection{};
      for (const ShownBody& body : bench_.frame().bodies) {
        if (rectangle_ && body.reachable() && merged(*rectangle_, body.box) == *rectangle_) {
          selection.add(body.look->name);
        }
      }
      bench_.select(std::move(selection));
    } else if (!handle_ && !dragged_ && !adding) {
      picking_.choose(grabbed_, false);
      done_ = opens_parts_;
    }
  }

  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] const char* successor() const override { return "parts"; }

  void forget_stroke() override {
    handle_.reset();
    rectangle_.reset();
    grabbed_.clear();
    starts_.clear();
    readout_.clear();
    dragged_ = false;
  }

  void claim_room(const Canvas& canvas) override {
    const Frame& frame = bench_.frame();
    const float point = px(1) / canvas.camera.scale;
    offers_velocity_ = false;
    for (const Handle& handle : visible_handles(bench_, camera_, picking_.panes)) {
      offers_velocity_ |= handle.kind == HandleKind::velocity;
      if (handle.kind == HandleKind::resize || handle.kind == HandleKind::corner) continue;
      canvas.keep_clear(grown(box_between(foot_of(frame, handle, point), handle.at), 5 * point));
    }
  }

  void draw(const Canvas& canvas) override {
    if (rectangle_) canvas.box(*rectangle_, palette::a, faded(palette::a, 0.1F));
    const Vec2 mouse = canvas.camera.to_world(vec(ImGui::GetMousePos()));
    for (const Handle& handle : visible_handles(bench_, camera_, picking_.panes)) {
      draw_handle(canvas, bench_.frame(), handle);
      const bool hovered = length(handle.at - mouse) * canvas.camera.scale <= px(grab_radius);
      if (hovered && !dragged_ && purpose_of(handle.kind)) {
        canvas.tag(handle.at, {1, 1}, purpose_of(handle.kind), palette::text);
      }
    }
    if (!readout_.empty()) canvas.tag(mouse, {1, 1}, readout_, palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    if (handle_ && is_angular(handle_->kind)) return "Shift snaps to 15°. Escape cancels.";
    if (rectangle_) return "Selects the bodies that are wholly inside. Shift adds. Escape cancels.";
    if (dragged_) return "Escape cancels.";
    if (offers_velocity_) {
      return "Drag the white ring to give it a velocity, and press Space to play. Shift+click "
             "selects a pair.";
    }
    return "Drag a body to move it. Shift+click selects a pair. Right-drag pans, the wheel zooms. "
           "While playing, WASD steers.";
  }

 private:
  /// Applies the change to each selected body as it was at the press.
  void from_start(const char* label, const std::function<void(BodyDef&)>& change) {
    bench_.edit_selection(label, [&](scene::Body& body) {
      const auto start = starts_.find(body.name);
      if (start == starts_.end()) return;
      body.def = start->second;
      change(body.def);
      carry_hinge(start->second, body.def);
    });
  }

  /// A hitch's two anchors go together.
  void drag_anchor(Vec2 to) {
    const Frame& frame = bench_.frame();
    const std::vector<BodyId>& ends = frame.selected;
    scene::Pair link{frame.name(ends.at(0)), frame.name(ends.at(1)),
                     frame.runner->world().pair_rule(ends[0], ends[1])};
    if (snapping_.grid) to = snapping_.snap_point(to);
    for (const int end : {0, 1}) {
      if (end == handle_->index || link.rule.max_distance == 0)
        link.rule.anchors[end] =
            tidied(anchor_at(frame.find(ends[end])->def.pose(), to), snapping_.grain());
    }
    readout_ = brief(link.rule.anchors[handle_->index]);
    bench_.edit("Anchor", [&](scene::Scene& scene, int step) { set_pair(scene, step, link); });
  }

  void drag_handle(const Pointer& pointer) {
    if (handle_->kind == HandleKind::anchor)
      return drag_anchor(handle_->at + pointer.world - start_);
    const float grain = snapping_.grain();
    const float degrees = snapping_.angle_step(pointer);
    if (handle_->kind == HandleKind::rotate_all) {
      const float turn =
          snapped(std::remainder(heading(pointer.world - centre_) - 90, 360.0F), degrees);
      readout_ = brief(turn) + "°";
      from_start("Rotate", [&](BodyDef& def) { turn_about(def, centre_, turn); });
      return;
    }
    Vec2 to = handle_->at + pointer.world - start_;
    const bool placed = handle_->kind == HandleKind::resize ||
                        handle_->kind == HandleKind::corner || handle_->kind == HandleKind::pivot;
    if (placed && snapping_.grid) to = snapping_.snap_point(to);
    // A spin goes on from where the last move left it, so that it can wind past half a turn.
    const Frame& frame = bench_.frame();
    const BodyDef& from =
        handle_->kind == HandleKind::spin ? frame.find(frame.selected.at(0))->def : original_;
    const BodyDef next = dragged(from, *handle_, to, grain, degrees);
    if (handle_->kind == HandleKind::corner) {
      readout_ = is_valid(next) ? "" : "it must stay convex";
      if (!readout_.empty()) return;
    }
    if (handle_->kind == HandleKind::rotate) readout_ = brief(next.angle) + "°";
    if (handle_->kind == HandleKind::velocity) readout_ = brief(next.velocity);
    if (handle_->kind == HandleKind::spin) readout_ = brief(next.angular_velocity) + "°/s";
    if (handle_->kind == HandleKind::limit)
      readout_ = brief((*next.hinge->limits)[handle_->index]) + "°";
    from_start(name_of(handle_->kind), [&](BodyDef& def) { def = next; });
  }

  void move(Vec2 by) {
    // An axis along which the pointer has not moved keeps its exact value.
    Vec2 target = snapping_.snap_point(original_.position + by);
    for (const int axis : {0, 1}) {
      if (by[axis] == 0) target[axis] = original_.position[axis];
    }
    if (snapping_.touch) target += touching(target - original_.position);
    from_start("Move", [&](BodyDef& def) {
      for (const int axis : {0, 1}) {
        float& place = def.position[axis];
        const float from = original_.position[axis];
        place = place == from ? target[axis] : place + (target[axis] - from);
      }
    });
  }

  [[nodiscard]] Vec2 touching(Vec2 by) const {
    if (starts_.size() > max_touching) return {0, 0};
    const Frame& frame = bench_.frame();
    std::vector<BodyDef> moving;
    for (const auto& start : starts_) moving.emplace_back(start.second).position += by;
    std::vector<const BodyDef*> others;
    for (const ShownBody& body : frame.bodies) {
      if (!body.selected && !body.hidden) others.push_back(&body.def);
    }
    return move_to_touch(moving, others, px(touch_reach) / camera_.scale);
  }

  Workbench& bench_;
  Picking& picking_;
  const Snapping& snapping_;
  const Camera& camera_;
  Vec2 start_{0, 0};
  Vec2 centre_{0, 0};
  std::optional<Handle> handle_;
  std::optional<Aabb> rectangle_;
  std::string grabbed_;
  std::string readout_;
  BodyDef original_;
  std::unordered_map<std::string, BodyDef> starts_;
  bool dragged_ = false;
  bool opens_parts_ = false;
  bool done_ = false;
  bool offers_velocity_ = false;
};

}  // namespace

void add_select_tool(Parts& parts) {
  parts.add_tool(
      {"select", "Select and move", "V", "Handles rotate and resize.", make_tool<SelectTool>});
}

}  // namespace shove::editor
