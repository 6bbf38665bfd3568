// Duplicate, copy and paste.

#include <array>

#include <shove/scene/edit.hpp>
#include <shove/scene/file.hpp>

#include "debug/text.hpp"
#include "platform/host.hpp"
#include "ui/action_queue.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/snapping.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct LastDuplicate {
  std::vector<std::string> copies;
  Pose source;  ///< Of the body that the first is a copy of.
  int opening = 0;
};

/// Copies that are still selected are duplicated as far again as they have come, turn included.
void duplicate(Workbench& bench, LastDuplicate& last, const Snapping& snapping) {
  const scene::Scene part = selected_part(bench);
  const Pose first = part.bodies.at(0).def.pose();
  RigidMove move{Vec2{1, -1} * snapping.grid_step()};
  if (last.opening == bench.openings() && last.copies == bench.selection().names()) {
    const float turn = first.angle - last.source.angle;
    move = {rotated(first.position - last.source.position, turn), first.position, turn};
  }
  add_copies(bench, "Duplicate", part, std::array{move});
  last = {bench.selection().names(), first, bench.openings()};
}

void copy_selection(Workbench& bench, ActionQueue& actions) {
  scene::Scene part = selected_part(bench);
  // A scene can name only its own bodies, so one that stays behind becomes its place.
  const scene::Runner& present = bench.present();
  for (scene::Body& body : part.bodies) {
    const std::string* quarry = scene::quarry_of(body);
    if (quarry && !bench.selection().contains(*quarry) && present.find(*quarry))
      body.chase->to = present.world().position(present.find(*quarry));
  }
  scene::drop_lost_chases(part);
  ImGui::SetClipboardText(scene::to_json(part).c_str());
  actions.notice = "Copied " + counted(part.bodies.size(), "body", "bodies") + ".";
}

template <bool InPlace>
void paste(Workbench& bench, const Picking& picking, const Snapping& snapping) {
  if (!platform::clipboard_is_ready(InPlace ? "paste-in-place" : "paste")) return;
  const char* text = ImGui::GetClipboardText();
  if (!text || !*text) throw Error("The clipboard is empty.");
  scene::Scene part = scene::parse(text, "clipboard");
  if (part.bodies.empty()) throw Error("The scene on the clipboard has no bodies.");
  part.script.clear();
  scene::drop_lost_chases(part);
  std::optional<Aabb> box;
  for (const scene::Body& body : part.bodies) {
    const Aabb own = bounding_box(body.def.shape, body.def.pose());
    box = merged(box.value_or(own), own);
  }
  // The first body snaps, as if it were dragged there.
  const Vec2 first = part.bodies.front().def.position;
  const Vec2 middle = picking.cursor.value_or(snapping.camera.centre);
  const Vec2 shift = snapping.snap_point(first + middle - centre_of(*box)) - first;
  add_copies(bench, "Paste", part, std::array{RigidMove{InPlace ? Vec2{0, 0} : shift}});
}

}  // namespace

void add_clipboard_commands(Parts& parts) {
  parts.add_commands({
      {"duplicate", "Edit/copies", "Duplicate", "Ctrl+D",
       "Move the copy and duplicate again: it goes as far once more.", duplicate, has_selection},
      {"copy", "Edit/copies", "Copy", "Ctrl+C", "As the JSON of a scene.", copy_selection,
       has_selection},
      {"paste", "Edit/copies", "Paste", "Ctrl+V",
       "The bodies of any scene's JSON, at the pointer or in the middle of the view.",
       paste<false>},
      {"paste-in-place", "Edit/copies", "Paste in place", "Ctrl+Shift+V", "Where they were.",
       paste<true>},
  });
}

}  // namespace shove::editor
