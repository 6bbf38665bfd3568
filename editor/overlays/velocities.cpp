#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "view/thinning.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// From the body's edge, clear of its name. With a handle, it starts at the centre.
void draw_velocity(const Canvas& canvas, const ShownBody& body, bool has_handle) {
  const Vec2 move = body.def.velocity * arrow_seconds;
  if (length(move) == 0) return;
  const float inset = has_handle ? 0 : shorter_side(body.box) / 2;
  const Vec2 tail = body.def.position + move / length(move) * inset;
  canvas.arrow(tail, tail + move, faded(palette::text, 0.7F), 1.2F);
}

void draw_velocities(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < frame.bodies.size(); ++item) {
    const ShownBody& body = frame.bodies[item];
    if (visibility.marked(&body) && body.def.velocity != Vec2{0, 0})
      claims.push_back({item, body.def.position, length(body.def.velocity) * shorter_side(body.box),
                        body.selected});
  }
  thin_out(claims, {40, 90}, frame, canvas.camera);
  for (const Claim& claim : claims)
    draw_velocity(canvas, frame.bodies[claim.item],
                  claim.of_selection && frame.selected.size() == 1);
}

}  // namespace

void add_velocities_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_velocities, "velocities", "Velocities", "5",
                     "A quarter of a second long."});
}

}  // namespace shove::editor
