#include <algorithm>
#include <type_traits>

#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/snapping.hpp"
#include "ui/tool.hpp"
#include "view/canvas.hpp"
#include "workbench/building.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// Adds a box from corner to corner, a disk from its centre, or a capsule from cap to cap.
template <class Kind>
class ShapeTool final : public Tool {
 public:
  ShapeTool(Workbench& bench, const Snapping& snapping) : bench_(bench), snapping_(snapping) {}

  void press(const Pointer& pointer) override {
    start_ = snapping_.snap_point(pointer.world);
    const float size = usual_size(bench_.frame());
    body_ = {Box{Vec2{size}}, start_};
    if (is_disk) body_->shape = Disk{size / 2};
    if (!is_box && !is_disk) body_->shape = Capsule{size, size / 4};
  }

  void drag(const Pointer& pointer) override {
    if (!body_) return;
    const float grain = snapping_.grain();
    Vec2 span = (snapping_.grid ? snapping_.snap_point(pointer.world) : pointer.world) - start_;
    const auto side = [&](float size) {
      return std::clamp(tidied(std::abs(size), grain), grain, max_magnitude);
    };
    if (auto* disk = std::get_if<Disk>(&body_->shape)) {
      disk->radius = side(length(span));
      return;
    }
    if (auto* box = std::get_if<Box>(&body_->shape)) box->size = {side(span.x), side(span.y)};
    if (auto* capsule = std::get_if<Capsule>(&body_->shape)) {
      capsule->length = side(length(span));
      body_->angle = snapping_.snap_angle(heading(span), pointer);
      span = rotated({capsule->length, 0}, body_->angle);
    }
    body_->position = tidied(start_ + span * 0.5F, grain / 10);
  }

  void release(const Pointer& /*pointer*/) override {
    if (!body_) return;
    add_body(bench_, is_box ? "box" : is_disk ? "disk" : "capsule", *body_);
    done_ = true;
  }

  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] bool adds() const override { return true; }
  void forget_stroke() override { body_.reset(); }

  void draw(const Canvas& canvas) override {
    if (!body_ || !is_valid(*body_)) return;
    canvas.body(body_->shape, body_->pose(), palette::a, 2, faded(palette::a, 0.2F));
    const Aabb box = bounding_box(body_->shape, body_->pose());
    const Vec2 size = size_of(bounding_box(body_->shape, {}));
    canvas.tag({centre_of(box).x, box.min.y}, {0, -1}, brief(size.x) + " × " + brief(size.y),
               palette::text);
  }

  [[nodiscard]] const char* hint() const override {
    if (is_box) return "Click to add a box, or drag from corner to corner. Escape cancels.";
    return is_disk ? "Click to add a disk, or drag from its centre. Escape cancels."
                   : "Click to add a capsule, or drag from cap to cap. Escape cancels.";
  }

 private:
  static constexpr bool is_box = std::is_same_v<Kind, Box>;
  static constexpr bool is_disk = std::is_same_v<Kind, Disk>;

  Workbench& bench_;
  const Snapping& snapping_;
  Vec2 start_{0, 0};
  std::optional<BodyDef> body_;
  bool done_ = false;
};

}  // namespace

void add_shape_tool(Parts& parts) {
  parts.add_tool({"box", "Add a box", "B", "Click, or drag from corner to corner.",
                  make_tool<ShapeTool<Box>>});
  parts.add_tool(
      {"disk", "Add a disk", "C", "Click, or drag from the centre.", make_tool<ShapeTool<Disk>>});
  parts.add_tool({"capsule", "Add a capsule", "K", "Click, or drag from cap to cap.",
                  make_tool<ShapeTool<Capsule>>});
}

}  // namespace shove::editor
