#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// A body this many times the size of the other would flood the view with its outline.
constexpr float flooding_ratio = 4;

void draw_difference(const Canvas& canvas, Viewer& bench, const Overlays& overlays) {
  const Frame& frame = bench.frame();
  if (!frame.focus) return;
  const FocusPair& pair = *frame.focus;
  const float size_a = length(size_of(frame.find(pair.a)->box));
  const float size_b = length(size_of(frame.find(pair.b)->box));
  const bool far_wall = pair.automatic && pair.def_b.mass == infinite_mass &&
                        pair.separation.distance > shorter_side(frame.find(pair.a)->box) / 2;
  if (far_wall && !overlays.is_on("far-outline")) return;
  // The middle of a long wall may be far from the action, so the small body plays the origin.
  const bool mirrored = size_b > flooding_ratio * size_a;
  const bool floods = mirrored || size_a > flooding_ratio * size_b;
  const Vec2 origin = (mirrored ? pair.def_a : pair.def_b).position;
  const auto place = [&](Vec2 point) { return mirrored ? origin - point : origin + point; };
  const auto draw = [&](RoundedPolygon shape, float opacity, float fill) {
    std::ranges::transform(shape.points, shape.points.begin(), place);
    canvas.polygon(shape, faded(palette::minkowski, opacity), 1.5F * opacity + 0.2F,
                   faded(palette::minkowski, floods ? 0 : fill));
  };

  const Vec2 nearest = place(pair.separation.nearest());
  const Vec2 way_out = place(pair.way_out.value_or(pair.separation.nearest()));
  const Aabb near = floods ? grown(merged(box_between(origin, nearest), {way_out, way_out}),
                                   std::min(size_a, size_b))
                           : canvas.camera.visible();
  const Aabb pixels =
      box_between(canvas.camera.to_screen(near.min), canvas.camera.to_screen(near.max));
  canvas.list->PushClipRect(im(pixels.min), im(pixels.max), true);
  for (const RoundedPolygon& other : pair.other_differences) draw(other, 0.4F, 0.02F);
  draw(pair.difference, 1, 0.06F);
  canvas.list->PopClipRect();

  if (pair.separation.distance < 0) {
    canvas.line(origin, nearest, palette::mtv, 1.2F);
  } else {
    canvas.dashed_line(origin, nearest, palette::dim);
  }
  canvas.dot(origin, color_of(frame, mirrored ? pair.a : pair.b), 2.5F);
  canvas.dot(nearest, palette::minkowski);

  for (const auto& [def, part] : {std::pair(&pair.def_a, pair.separation.part_a),
                                  std::pair(&pair.def_b, pair.separation.part_b)}) {
    if (std::holds_alternative<Compound>(def->shape))
      canvas.polygon(outline(def->shape, def->pose())[part], palette::text, 1.5F,
                     faded(palette::text, 0.12F));
  }
  if (!pair.way_out) return;
  const BodyDef& freed = mirrored ? pair.def_a : pair.def_b;
  canvas.body(freed.shape, {way_out, freed.angle}, faded(palette::contact, 0.7F), 1);
  canvas.arrow(origin, way_out, palette::contact);
}

}  // namespace

void add_minkowski_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_difference, "minkowski", "Minkowski outline", "2",
                     "Placed so that the dot, a body's centre, plays the origin."});
  parts.add_overlay(extra_detail("far-outline", "Outline against a far wall",
                                 "Off: only if you select the wall too."));
}

}  // namespace shove::editor
