#include <optional>
#include <unordered_map>

#include "debug/text.hpp"
#include "tools/handles.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

constexpr float grab_radius = 6;
constexpr float stalk_length = 24;
/// On a body smaller than this many points, resize handles would leave nothing to drag.
constexpr float least_resizable = 26;

std::vector<Handle> visible_handles(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  if (frame.selected.size() != 1 || editor.bench.direction() != 0 || editor.bench.moment()) {
    return {};
  }
  const BodyDef& def = frame.find(frame.selected[0])->def;
  std::vector<Handle> handles = handles_of(def, px(stalk_length) / editor.camera.scale);
  const Vec2 pixels = size_of(bounding_box(def.shape, {})) * editor.camera.scale;
  std::erase_if(handles, [&](const Handle& handle) {
    const bool cramped = (handle.side.x == 0 || pixels.x < px(least_resizable)) &&
                         (handle.side.y == 0 || pixels.y < px(least_resizable));
    return handle.grip == Grip::resize && cramped;
  });
  return handles;
}

/// Picks, moves, rotates and resizes; on empty ground it selects by rectangle.
class SelectTool final : public Tool {
 public:
  void press(Editor& editor, const Pointer& pointer) override {
    cancel();
    start_ = pointer.world;
    const Frame& frame = editor.bench.frame();
    const float reach = px(grab_radius) / editor.camera.scale;
    for (const Handle& handle : visible_handles(editor)) {
      if (length(handle.at - pointer.world) > reach) continue;
      handle_ = handle;
      original_ = frame.find(frame.selected[0])->def;
      return;
    }
    const ShownBody* body = frame.pick(pointer.world, reach / 2);
    if (!body) return;
    grabbed_ = body->look->name;
    original_ = body->def;
    if (pointer.shift || pointer.ctrl || !body->selected) {
      editor.choose(grabbed_, pointer.shift || pointer.ctrl);
    }
    const Frame& chosen = editor.bench.frame();
    for (const BodyId id : chosen.selected)
      starts_[chosen.name(id)] = chosen.find(id)->def.position;
  }

  void drag(Editor& editor, const Pointer& pointer) override {
    dragged_ = true;
    const Vec2 by = pointer.world - start_;
    const float grain = std::max(1 / editor.camera.scale, min_size);
    if (handle_ && handle_->grip == Grip::rotate) {
      const float angle = angle_towards(original_, pointer.world, pointer.shift ? 15 : 0.5F);
      editor.bench.edit_selection("Rotate", [&](scene::Body& body) { body.def.angle = angle; });
    } else if (handle_) {
      const BodyDef def = resized(original_, *handle_, by, grain);
      editor.bench.edit_selection("Resize", [&](scene::Body& body) {
        body.def.shape = def.shape;
        body.def.position = def.position;
      });
    } else if (grabbed_.empty()) {
      rectangle_ = box_between(start_, pointer.world);
    } else if (editor.bench.direction() > 0) {
      editor.bench.pull(grabbed_, original_.position + by);
    } else {
      editor.bench.play(0);
      editor.bench.edit_selection("Move", [&](scene::Body& body) {
        const auto start = starts_.find(body.name);
        if (start != starts_.end()) body.def.position = moved(start->second, by, grain);
      });
    }
  }

  void release(Editor& editor, const Pointer& pointer) override {
    const bool adding = pointer.shift || pointer.ctrl;
    if (!handle_ && grabbed_.empty()) {
      Selection selection = adding ? editor.bench.selection() : Selection{};
      for (const ShownBody& body : editor.bench.frame().bodies) {
        if (rectangle_ && merged(*rectangle_, body.box) == *rectangle_) {
          selection.add(body.look->name);
        }
      }
      editor.bench.select(std::move(selection));
    } else if (!handle_ && !dragged_ && !adding) {
      editor.choose(grabbed_, false);
    }
    cancel();
  }

  void cancel() override {
    handle_.reset();
    rectangle_.reset();
    grabbed_.clear();
    starts_.clear();
    dragged_ = false;
  }

  void draw(Editor& editor, const Canvas& canvas) override {
    if (rectangle_) canvas.box(*rectangle_, palette::a, faded(palette::a, 0.1F));
    const Frame& frame = editor.bench.frame();
    const float point = px(1) / canvas.camera.scale;
    for (const Handle& handle : visible_handles(editor)) {
      if (handle.grip == Grip::resize) {
        canvas.box({handle.at - 3.5F * point, handle.at + 3.5F * point}, palette::a,
                   palette::canvas);
        continue;
      }
      const float angle = frame.find(frame.selected[0])->def.angle;
      const Vec2 up = rotated({0, point}, angle);
      canvas.line(handle.at - up * stalk_length, handle.at, palette::a);
      canvas.polygon({{handle.at}, 4.5F * point}, palette::a, 1.5F, palette::canvas);
      if (handle_ && handle_->grip == Grip::rotate) {
        canvas.tag(handle.at + up * 4.0F, up, brief(angle) + "°", palette::text);
      }
    }
  }

  [[nodiscard]] const char* hint() const override {
    if (handle_ && handle_->grip == Grip::rotate) return "Shift snaps to 15°. Escape cancels.";
    if (dragged_) return "Escape cancels.";
    return "Drag a body to move it. Shift+click selects a pair. Right-drag pans, the wheel zooms.";
  }

 private:
  /// An axis along which the pointer has not moved keeps its exact value.
  static Vec2 moved(Vec2 start, Vec2 by, float grain) {
    return {by.x == 0 ? start.x : tidied(start.x + by.x, grain),
            by.y == 0 ? start.y : tidied(start.y + by.y, grain)};
  }

  Vec2 start_{0, 0};
  std::optional<Handle> handle_;
  std::optional<Aabb> rectangle_;
  std::string grabbed_;
  BodyDef original_;
  std::unordered_map<std::string, Vec2> starts_;
  bool dragged_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace shove::editor
