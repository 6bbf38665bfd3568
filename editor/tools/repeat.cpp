#include <algorithm>
#include <cctype>

#include "debug/text.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// Outlines beyond this many are left out of the preview.
constexpr std::size_t max_previewed = 2000;

/// Previews the Pattern on the selection. The pointer places its last copy, or a ring's centre.
class RepeatTool final : public Tool {
 public:
  RepeatTool(Workbench& bench, Pattern& pattern, const Snapping& snapping)
      : bench_(bench), pattern_(pattern), snapping_(snapping) {
    if (done()) return;
    bench.play(0);
    const Aabb box = bench.frame().selection_box();
    const float grain = std::max(shorter_side(box) / 10, min_size);
    const Vec2 pitch = tidied(size_of(box) + shorter_side(box) / 2, grain);
    pattern.step = {pitch.x, 0};
    pattern.cell = {pitch.x, -pitch.y};
    pattern.centre = tidied(centre_of(box) - Vec2{2 * std::max(pitch.x, pitch.y), 0}, grain);
  }

  void press(const Pointer& pointer) override { drag(pointer); }

  void drag(const Pointer& pointer) override {
    if (done()) return;
    typed_ = 0;
    if (pattern_.kind == Pattern::Kind::ring) {
      pattern_.centre = snapping_.snap_point(pointer.world);
      return;
    }
    Vec2 span = pointer.world - centre_of(bench_.frame().selection_box());
    const Vec2 gaps(std::max(pattern_.count - 1, 1), std::max(pattern_.rows - 1, 1));
    const auto round = [&](Vec2 step) {
      return snapping_.grid ? snapped(step, snapping_.grid_step() / 2)
                            : tidied(step, snapping_.grain());
    };
    if (pattern_.kind == Pattern::Kind::grid) {
      pattern_.cell = round(span / gaps);
      return;
    }
    // A row that is nearly level or upright is meant to be so.
    for (const int axis : {0, 1}) {
      if (!pointer.ctrl && std::abs(span[axis]) < px(8) * snapping_.grain()) span[axis] = 0;
    }
    pattern_.step = round(span / gaps.x);
  }

  [[nodiscard]] bool takes(std::string_view keys) const override {
    return keys == "Enter" || keys == "Tab" || keys == "Up" || keys == "Down" ||
           (keys.size() == 1 && std::isdigit(keys[0]) != 0);
  }

  void key(std::string_view keys) override {
    if (keys == "Enter") {
      repeat_selection(bench_, pattern_);
      done_ = true;
    } else if (keys == "Tab") {
      pattern_.kind = static_cast<Pattern::Kind>((static_cast<int>(pattern_.kind) + 1) % 3);
    } else {
      typed_ = keys.size() == 1 ? std::min(10 * typed_ + (keys[0] - '0'), max_added_bodies) : 0;
      const int count = keys.size() == 1 ? typed_ : pattern_.count + (keys == "Up" ? 1 : -1);
      pattern_.count = std::clamp(count, 1, max_added_bodies);
    }
  }

  [[nodiscard]] bool done() const override { return done_ || !has_selection(bench_); }

  void draw(const Canvas& canvas) override {
    if (done()) return;
    const Frame& frame = bench_.frame();
    const Vec2 origin = centre_of(frame.selection_box());
    if (pattern_.kind == Pattern::Kind::ring) {
      canvas.polygon({{pattern_.centre}, length(origin - pattern_.centre)}, faded(palette::a, 0.3F),
                     1);
      canvas.dot(pattern_.centre, palette::a);
    }
    if (pattern_.copies() * frame.selected.size() > max_added_bodies) return;
    std::size_t drawn = 0;
    Vec2 last = origin;
    for (const RigidMove& move : pattern_.moves(origin)) {
      last = moved({.position = origin}, move).position;
      for (const BodyId id : frame.selected) {
        if (++drawn > max_previewed) break;
        const BodyDef copy = moved(frame.find(id)->def, move);
        if (is_valid(copy))
          canvas.body(copy.shape, copy.pose(), palette::a, 1, faded(palette::a, 0.12F));
      }
    }
    canvas.tag(last, {0, 0}, "× " + grouped(pattern_.copies() + 1), palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    return pattern_.kind == Pattern::Kind::ring
               ? "Type the count, click the centre, then Enter. Tab changes the pattern."
               : "Type the count, click where the last one goes, then Enter. Tab changes the "
                 "pattern.";
  }

 private:
  Workbench& bench_;
  Pattern& pattern_;
  const Snapping& snapping_;
  int typed_ = 0;  ///< The digits so far.
  bool done_ = false;
};

}  // namespace

void add_repeat_tool(Parts& parts) {
  parts.add_tool({"repeat", "Repeat…", "Ctrl+Shift+D", "The selection in a row, a grid or a ring.",
                  make_tool<RepeatTool>, "show-repeat", has_selection});
}

}  // namespace shove::editor
