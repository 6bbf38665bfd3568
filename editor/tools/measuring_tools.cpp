// Tools that change nothing: the ruler and the probe.

#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

void draw_gap(const Canvas& canvas, const Frame& frame, Vec2 from, Vec2 to) {
  const std::optional<Separation> found = distance_between(frame, from, to);
  if (!found) return;
  const Vec2 half = found->normal * found->distance * 0.5F;
  canvas.line(found->point - half, found->point + half, palette::contact, 2);
  canvas.dot(found->point - half, palette::contact);
  canvas.dot(found->point + half, palette::contact);
  canvas.tag(found->point, {0, -1},
             (found->distance < 0 ? "overlap " : "gap ") + brief(std::abs(found->distance), 6),
             palette::contact);
}

class RulerTool final : public Tool {
 public:
  void press(Editor& editor, const Pointer& pointer) override {
    from_ = to_ = anchor(editor, pointer.world);
  }
  void drag(Editor& editor, const Pointer& pointer) override {
    to_ = anchor(editor, pointer.world);
    if (!pointer.shift && !editor.snaps.angle) return;
    to_ =
        from_ + rotated({length(to_ - from_), 0}, editor.snap_angle(heading(to_ - from_), pointer));
  }
  void history_changed() override { to_ = from_; }

  void draw(Editor& editor, const Canvas& canvas) override {
    const Vec2 span = to_ - from_;
    if (length(span) == 0) return;
    const Vec2 tick = Vec2{-span.y, span.x} / length(span) * px(6) / canvas.camera.scale;
    canvas.line(from_, to_, palette::text, 1.5F);
    for (const Vec2 end : {from_, to_}) canvas.line(end - tick, end + tick, palette::text, 1.5F);
    draw_gap(canvas, editor.bench.frame(), from_, to_);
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
  static Vec2 anchor(Editor& editor, Vec2 point) {
    const float reach = px(7) / editor.camera.scale;
    const ShownBody* body = editor.bench.frame().pick(point, reach);
    if (!body) return editor.snap_point(point);
    for (const RoundedPolygon& piece : outline(body->def.shape, body->def.pose())) {
      for (const Vec2 corner : piece.points) {
        if (length(corner - point) <= reach) return corner;
      }
    }
    return length(body->def.position - point) <= reach ? body->def.position
                                                       : editor.snap_point(point);
  }

  Vec2 from_{0, 0};
  Vec2 to_{0, 0};
};

class ProbeTool final : public Tool {
 public:
  void press(Editor& editor, const Pointer& pointer) override {
    Probe& probe = editor.panels.probe;
    probe.placed = true;
    probe.from = probe.to = editor.snap_point(pointer.world);
  }
  void drag(Editor& editor, const Pointer& pointer) override {
    editor.panels.probe.to = editor.snap_point(pointer.world);
  }

  void draw(Editor& editor, const Canvas& canvas) override {
    const Probe& probe = editor.panels.probe;
    const Frame& frame = editor.bench.frame();
    if (const auto answered = ask(probe, frame)) draw_query(canvas, frame, *answered);
    if (!probe.placed || probe.kind != Probe::distance) return;
    canvas.dashed_line(probe.from, probe.to, palette::dim);
    draw_gap(canvas, frame, probe.from, probe.to);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click or drag to ask the query that the Probe tab sets. It stays live as time moves.";
  }
};

}  // namespace

std::unique_ptr<Tool> make_ruler_tool() { return std::make_unique<RulerTool>(); }
std::unique_ptr<Tool> make_probe_tool() { return std::make_unique<ProbeTool>(); }

}  // namespace shove::editor
