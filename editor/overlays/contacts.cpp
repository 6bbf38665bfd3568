#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/visibility.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

void draw_contact_points(const Canvas& canvas, Workbench& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  if (bench.moment() && bench.moment()->phase != Phase::events) return;
  for (const Contact& contact : frame.runner->world().contacts()) {
    if (visibility.marked(frame, contact.a, contact.b, contact.point))
      canvas.dot(contact.point, palette::contact, 2.5F);
  }
}

}  // namespace

void add_contacts_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_contact_points, "contact-points", "Contact points", "3"});
}

}  // namespace shove::editor
