#include <shove/scene/tracks.hpp>

#include "document/edits.hpp"
#include "document/from_start.hpp"
#include "ui/action_queue.hpp"
#include "ui/conditions.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "ui/snapping.hpp"
#include "ui/toolbox.hpp"
#include "workbench/building.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

/// It decides which way a switch goes for all.
const ShownBody* first_selected(Workbench& bench) {
  const Frame& frame = bench.frame();
  return frame.selected.empty() ? nullptr : frame.find(frame.selected.front());
}

/// Marks all of the selection, or none of it.
template <std::set<std::string> scene::Notes::* Marked, bool ShownBody::* Flag>
void toggle_mark(Workbench& bench) {
  const bool on = !(first_selected(bench)->*Flag);
  mark_bodies(bench, Marked, bench.selection().names(), on);
}

bool is_infinite(Workbench& bench) {
  return has_selection(bench) && first_selected(bench)->def.mass == infinite_mass;
}

bool is_locked(Workbench& bench) { return has_selection(bench) && first_selected(bench)->locked; }
bool is_hidden(Workbench& bench) { return has_selection(bench) && first_selected(bench)->hidden; }

void hide_selected_layers(Workbench& bench) {
  FrameFilter filter = bench.filter();
  for (const scene::Body& body : bench.selected_bodies()) filter.hidden_layers |= body.def.layers;
  bench.set_filter(filter);
}

void show_all_layers(Workbench& bench) {
  FrameFilter filter = bench.filter();
  filter.hidden_layers = 0;
  bench.set_filter(filter);
}

void select_all(Workbench& bench) {
  Selection all;
  for (const ShownBody& body : bench.frame().bodies) {
    if (body.reachable()) all.add(body.look->name);
  }
  bench.select(std::move(all));
}

void toggle_infinite(Workbench& bench) {
  const float mass = is_infinite(bench) ? BodyDef{}.mass : infinite_mass;
  bench.edit_selection("Set mass", [&](scene::Body& body) { body.def.mass = mass; });
}

/// By a tenth of the grid.
template <int X, int Y>
void nudge_selection(Workbench& bench, Snapping& snapping) {
  const Vec2 by = Vec2{X, Y} * snapping.grid_step() / 10.0F;
  bench.edit_selection("Nudge", [&](scene::Body& body) { body.def.position += by; });
}

/// About the middle of their positions.
template <int Direction>
void turn_selection(Workbench& bench) {
  std::optional<Aabb> box;
  for (const scene::Body& body : bench.selected_bodies()) {
    const Aabb centre{body.def.position, body.def.position};
    box = merged(box.value_or(centre), centre);
  }
  bench.edit_selection("Rotate", [&](scene::Body& body) {
    turn_about(body.def, centre_of(*box), Direction * snap_degrees);
  });
}

template <int X, int Y>
Command nudge(const char* id, const char* label, const char* keys) {
  return {id,           "Edit/nudge", label, keys, "By a tenth of the grid.", nudge_selection<X, Y>,
          has_selection};
}

template <void (Workbench::*Travel)()>
void history(Workbench& bench, Toolbox& toolbox) {
  (bench.*Travel)();
  toolbox.tool().history_changed();
}

bool has_later_script(Workbench& bench) {
  const auto& script = bench.scene().script;
  return (!script.empty() && script.back().step > bench.step()) ||
         steers_after(bench.scene(), bench.step());
}

void move_edit_to_start(Workbench& bench) {
  const ScriptedEdit scripted = *bench.scripted_edit();
  bench.edit(scripted.label + " from the start", [&](scene::Scene& scene, int step) {
    move_to_start(scene, step, scripted.fit_for_start);
  });
}

/// Leaves the innermost of an export, a stroke, a message, a tool, a step and the selection.
void back_out(Workbench& bench, ActionQueue& actions, Toolbox& toolbox, Scenery& scenery) {
  if (scenery.animation) {
    scenery.animation.reset();
  } else if (toolbox.in_stroke()) {
    toolbox.cancel_stroke();
  } else if (!actions.error.empty() || !actions.loss.empty()) {
    (actions.error.empty() ? actions.loss : actions.error).clear();
  } else if (!toolbox.holds("select")) {
    toolbox.use("select");
  } else if (bench.moment() || bench.seeking()) {
    bench.go_to(bench.timeline().step());
  } else {
    bench.select({});
  }
}

}  // namespace

void add_edit_commands(Parts& parts) {
  parts.add_commands({
      {"undo", "Edit/history", "Undo", "Ctrl+Z", "Also goes to the step of the edit.",
       history<&Workbench::undo>, [](Workbench& bench) { return bench.can_undo(); }},
      {"redo", "Edit/history", "Redo", "Ctrl+Shift+Z", "", history<&Workbench::redo>,
       [](Workbench& bench) { return bench.document().can_redo(); }},
      {"select-all", "Edit/selection", "Select all", "Ctrl+A", "", select_all},
      {"cancel", "Edit/selection", "Cancel or deselect", "Escape", "", back_out},
      {"infinite", "Edit/selection", "Infinite mass", "I",
       "Never displaced by a push. At rest it is a wall.", toggle_infinite, has_selection,
       is_infinite},
      {"delete", "Edit/selection", "Delete", "Delete", "",
       [](Workbench& bench) { remove_selection(bench); }, has_selection},
      {"lock", "Edit/marks", "Lock", "Ctrl+L",
       "Against edits, and the mouse. The body list still selects it.",
       toggle_mark<&scene::Notes::locked, &ShownBody::locked>, has_selection, is_locked},
      {"hide", "Edit/marks", "Hide", "Ctrl+H", "It still collides.",
       toggle_mark<&scene::Notes::hidden, &ShownBody::hidden>, has_selection, is_hidden},
      {"hide-layers", "Edit/marks", "Hide the selection's layers", "",
       "A body stays in view while one of its layers does.", hide_selected_layers, has_selection},
      {"show-layers", "Edit/marks", "Show all layers", "", "", show_all_layers,
       [](Workbench& bench) { return bench.filter().hidden_layers != 0; }},
      {"unmark", "Edit/marks", "Unlock and show all", "Ctrl+Shift+H", "",
       [](Workbench& bench) {
         bench.edit_notes("Unlock and show", [](scene::Notes& notes) {
           notes.locked.clear();
           notes.hidden.clear();
         });
         show_all_layers(bench);
       }},
      nudge<-1, 0>("nudge-left", "Nudge left", "Left"),
      nudge<1, 0>("nudge-right", "Nudge right", "Right"),
      nudge<0, 1>("nudge-up", "Nudge up", "Up"),
      nudge<0, -1>("nudge-down", "Nudge down", "Down"),
      {"turn-left", "Edit/nudge", "Turn left by 15°", "E", "", turn_selection<1>, has_selection},
      {"turn-right", "Edit/nudge", "Turn right by 15°", "Shift+E", "", turn_selection<-1>,
       has_selection},
      {"set-overlap", "Edit/nudge", "Set overlap…", "", "Of two selected bodies.",
       [](Panes& panes) { panes.show("show-pair"); }, has_pair},
      {"from-start",
       "Edit/script",
       "Edit from the start",
       "",
       "Off: an edit at a later step joins the script, and earlier steps stay as they were.",
       [](Workbench& bench) { bench.edits_from_start = !bench.edits_from_start; },
       {},
       [](Workbench& bench) { return bench.edits_from_start; }},
      {"move-to-start", "Edit/script", "Make the last edit from the start", "",
       "Takes it out of the script, so that it changes the whole run.", move_edit_to_start,
       [](Workbench& bench) {
         return bench.scripted_edit() && !bench.scripted_edit()->fit_for_start.empty();
       }},
      {"cut-script", "Edit/script", "Drop the script after this step", "",
       "Forgets later drags, edits and recorded calls.",
       [](Workbench& bench) { bench.edit("Drop script", cut_script_after); }, has_later_script},
  });
}

}  // namespace shove::editor
