#include "debug/vectors.hpp"
#include "document/make_test.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Expects the selected bodies' positions in the box that is dragged.
class ExpectedBoxTool final : public Tool {
 public:
  ExpectedBoxTool(Workbench& bench, Picking& picking, const Snapping& snapping)
      : bench_(bench), picking_(picking), snapping_(snapping) {}

  void press(const Pointer& pointer) override {
    bench_.play(0);
    start_ = snapping_.snap_point(pointer.world);
  }
  void drag(const Pointer& pointer) override {
    box_ = box_between(start_, snapping_.snap_point(pointer.world));
  }

  void release(const Pointer& /*pointer*/) override {
    if (!box_) return;
    std::vector<std::string> names;
    for (const scene::Body& body : bench_.selected_bodies()) names.push_back(body.name);
    bench_.edit("Expect a box", [&](scene::Scene& scene, int step) {
      picking_.expectation =
          add_expectations(scene, pin_box(scene, test_step(scene, step), *box_, names));
    });
    done_ = true;
  }
  void forget_stroke() override { box_.reset(); }
  [[nodiscard]] bool done() const override { return done_ || !has_selection(bench_); }

  void draw(const Canvas& canvas) override {
    if (box_) canvas.box(*box_, palette::contact, faded(palette::contact, 0.1F));
  }
  [[nodiscard]] const char* hint() const override {
    return "Drag the box that the selection's position must be in at this step. If it starts "
           "there, "
           "it must stay.";
  }

 private:
  Workbench& bench_;
  Picking& picking_;
  const Snapping& snapping_;
  Vec2 start_{0, 0};
  std::optional<Aabb> box_;
  bool done_ = false;
};

}  // namespace

void add_expected_box_tool(Parts& parts) {
  parts.add_tool({"expect-box", "Expect a box…", "Shift+I",
                  "Drag the box that the selection must be in.", make_tool<ExpectedBoxTool>,
                  "show-expectations", has_selection});
}

}  // namespace shove::editor
