#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/thinning.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_contact_points(const Canvas& canvas, Viewer& bench, const Overlays& overlays) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  if (bench.moment() && bench.moment()->phase != Phase::events) return;
  const auto is_wanted = [&, sensors = overlays.is_on("sensor-marks")](BodyId id) {
    return sensors || !frame.digest_of(id).sensor || frame.selects(id);
  };
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < frame.contacts.size(); ++item) {
    const auto& [a, b, point, depth, load, apart] = frame.contacts[item];
    if (!apart && is_wanted(a) && is_wanted(b) && visibility.marked(frame, a, b, point))
      claims.push_back({item, point, load, frame.selects(a) || frame.selects(b)});
  }
  thin_out(claims, {100, 16}, frame, canvas.camera);
  for (const Claim& claim : claims) canvas.dot(claim.at, palette::contact, 2.5F);
}

}  // namespace

void add_contacts_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_contact_points, "contact-points", "Contact points", "3"});
  parts.add_overlay(extra_detail("sensor-marks", "Sensors' contacts and labels",
                                 "Off: only a selected sensor has them."));
}

}  // namespace shove::editor
