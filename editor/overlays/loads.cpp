// Force chains.

#include <algorithm>
#include <cmath>

#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/thinning.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// In points. On smaller bodies the lines would merge.
constexpr float least_loaded_size = 4;
/// Of the heaviest load in view.
constexpr float least_drawn_load = 0.03F;

void draw_loads(const Canvas& canvas, Viewer& bench) {
  if (bench.moment() && bench.moment()->phase != Phase::events) return;
  const Frame& frame = bench.frame();
  const Aabb view = canvas.camera.visible();
  const float least_size = px(least_loaded_size) / canvas.camera.scale;
  std::vector<Claim> claims;
  float heaviest = 0;
  for (std::size_t item = 0; item < frame.contacts.size(); ++item) {
    const auto& [a, b, point, depth, load, apart] = frame.contacts[item];
    if (load <= 0 || apart || !holds(view, point) ||
        std::min(frame.digest_of(a).size, frame.digest_of(b).size) < least_size)
      continue;
    claims.push_back({item, point, load, frame.selects(a) || frame.selects(b)});
    heaviest = std::max(heaviest, load);
  }
  std::erase_if(claims,
                [&](const Claim& claim) { return claim.importance < least_drawn_load * heaviest; });
  thin_out(claims, {1500, least_loaded_size}, frame, canvas.camera);

  for (const Claim& claim : claims) {
    const ShownContact& contact = frame.contacts[claim.item];
    if (frame.hides(contact.a) || frame.hides(contact.b)) continue;
    const float part = std::sqrt(contact.load / heaviest);
    const float room =
        std::min(frame.digest_of(contact.a).size, frame.digest_of(contact.b).size) / least_size;
    for (const BodyId id : {contact.a, contact.b}) {
      // The middle of a wall may be far away, and the selection stays in sight.
      const ShownBody* body = frame.find(id);
      if (!body || body->def.mass == infinite_mass ||
          (body->selected && frame.has_small_selection()))
        continue;
      canvas.line(body->def.position, contact.point, faded(palette::load, 0.2F + 0.7F * part),
                  std::max(1.0F, std::min(room, 4.0F) * part));
    }
  }
}

}  // namespace

void add_loads_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_loads, "loads", "Loads", "Shift+L",
                     "Force chains: the heavier the load on a contact, the bolder its line."});
}

}  // namespace shove::editor
