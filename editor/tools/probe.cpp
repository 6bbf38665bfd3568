#include "workbench/probe.hpp"
#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

class ProbeTool final : public Tool {
 public:
  ProbeTool(Viewer& bench, Probe& probe, const Snapping& snapping)
      : bench_(bench), probe_(probe), snapping_(snapping) {}

  void press(const Pointer& pointer) override {
    probe_.placed = true;
    probe_.from = probe_.to = snapping_.snap_point(pointer.world);
  }
  void drag(const Pointer& pointer) override { probe_.to = snapping_.snap_point(pointer.world); }

  void draw(const Canvas& canvas) override {
    const Frame& frame = bench_.frame();
    if (const auto answered = ask(probe_, frame)) draw_query(canvas, frame, *answered);
    if (!probe_.placed || probe_.kind != Probe::distance) return;
    canvas.dashed_line(probe_.from, probe_.to, palette::dim);
    draw_gap(canvas, frame, probe_.from, probe_.to);
  }

  [[nodiscard]] const char* hint() const override {
    return "Click or drag to ask the query that the Probe tab sets. It stays live as time moves.";
  }

 private:
  Viewer& bench_;
  Probe& probe_;
  const Snapping& snapping_;
};

}  // namespace

void add_probe_tool(Parts& parts) {
  parts.add_tool(
      {"probe", "Probe", "X", "Asks the world a query.", make_tool<ProbeTool>, "show-probe"});
}

}  // namespace shove::editor
