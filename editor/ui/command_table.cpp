#include <algorithm>

#include "document/edits.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

constexpr float slowest = 1.0F / 32;
constexpr float fastest = 16;

bool has_selection(Editor& e) { return !e.bench.frame().selected.empty(); }
bool has_past(Editor& e) { return e.bench.step() > 0; }

void cancel(Editor& e) {
  if (e.in_stroke()) {
    e.cancel_stroke();
  } else if (!e.error.empty()) {
    e.error.clear();
  } else if (e.tool_kind() != ToolKind::select) {
    e.use_tool(ToolKind::select);
  } else if (e.bench.moment() || e.bench.seeking()) {
    e.bench.go_to(e.bench.timeline().step());
  } else {
    e.bench.select({});
  }
}

void select_all(Editor& e) {
  Selection all;
  for (const ShownBody& body : e.bench.frame().bodies) all.add(body.look->name);
  e.bench.select(std::move(all));
}

bool is_infinite(Editor& e) {
  const Frame& frame = e.bench.frame();
  return has_selection(e) && frame.find(frame.selected[0])->def.mass == infinite_mass;
}

void toggle_infinite(Editor& e) {
  const float mass = is_infinite(e) ? BodyDef{}.mass : infinite_mass;
  e.bench.edit_selection("Set mass", [&](scene::Body& body) { body.def.mass = mass; });
}

/// The spacing of the grid that is in view.
float grid_step(Editor& e) { return static_cast<float>(grid_spacing(e.camera)); }

void duplicate(Editor& e) {
  e.bench.add_copies("Duplicate", e.bench.selected_bodies(), Vec2{1, -1} * grid_step(e));
}

template <int X, int Y>
constexpr Command nudge(const char* id, const char* label, const char* keys) {
  const auto action = [](Editor& e) {
    const Vec2 by = Vec2{X, Y} * grid_step(e) / 10.0F;
    e.bench.edit_selection("Nudge", [&](scene::Body& body) { body.def.position += by; });
  };
  return {id, "Edit/nudge", label, keys, "By a tenth of the grid.", action, has_selection};
}

bool has_later_script(Editor& e) {
  return !e.bench.scene().script.empty() && e.bench.scene().script.back().step > e.bench.step();
}

template <int Direction>
void play(Editor& e) {
  e.bench.play(e.bench.direction() == 0 || (Direction < 0 && e.bench.direction() > 0) ? Direction
                                                                                      : 0);
}

template <Stride By, int Direction>
void walk(Editor& e) {
  if (e.panels.debug_tab != PanelState::why_tab) e.panels.debug_tab = PanelState::step_tab;
  if (e.bench.walk(By, Direction)) return;
  e.notice = Direction > 0 ? "No such push in the steps just ahead." : "No earlier one is near.";
}

template <ToolKind Kind>
constexpr Command tool(const char* id, const char* label, const char* keys, const char* help) {
  return {id,      "Edit/tools",
          label,   keys,
          help,    [](Editor& e) { e.use_tool(Kind); },
          nullptr, [](Editor& e) { return e.tool_kind() == Kind; }};
}

template <bool Overlays::* Flag>
constexpr Command overlay(const char* id, const char* label, const char* keys, const char* help) {
  return {id,      "View/overlays",
          label,   keys,
          help,    [](Editor& e) { e.overlays.*Flag = !(e.overlays.*Flag); },
          nullptr, [](Editor& e) { return e.overlays.*Flag; }};
}

template <int PanelState::* Tabs, int Tab>
constexpr Command tab(const char* id, const char* label, const char* keys) {
  return {id,      "View/panels",
          label,   keys,
          "",      [](Editor& e) { e.panels.*Tabs = Tab; },
          nullptr, [](Editor& e) { return e.panels.*Tabs == Tab; }};
}

constexpr Command table[] = {
    {"new", "File/open", "New", "Ctrl+N", "",
     [](Editor& e) { unless_work_is_lost(e, [&e] { e.open(Document{}); }); }},
    {"open", "File/open", "Open…", "Ctrl+O", "A scene, a test or a recording.",
     [](Editor& e) { unless_work_is_lost(e, [&e] { show_dialog(e, DialogKind::open); }); }},
    {"demo", "File/open", "Open the demo dungeon", "", "",
     [](Editor& e) { unless_work_is_lost(e, [&e] { e.open(demo_document()); }); }},
    {"save", "File/save", "Save", "Ctrl+S", "", [](Editor& e) { save_then(e, {}); }},
    {"save-as", "File/save", "Save as…", "Ctrl+Shift+S", "",
     [](Editor& e) { show_dialog(e, DialogKind::save_as); }},
    {"save-test", "File/save", "Save as test…", "Ctrl+T",
     "Writes a copy that expects the present poses and contacts.",
     [](Editor& e) { show_dialog(e, DialogKind::save_test); }},
    {"quit", "File/quit", "Quit", "Ctrl+Q", "",
     [](Editor& e) { unless_work_is_lost(e, [&e] { e.wants_to_quit = true; }); }},

    {"undo", "Edit/history", "Undo", "Ctrl+Z", "Also goes to the step of the edit.",
     [](Editor& e) { e.bench.undo(); }, [](Editor& e) { return e.bench.document().can_undo(); }},
    {"redo", "Edit/history", "Redo", "Ctrl+Shift+Z", "", [](Editor& e) { e.bench.redo(); },
     [](Editor& e) { return e.bench.document().can_redo(); }},
    tool<ToolKind::select>("select", "Select and move", "V", "Handles rotate and resize."),
    tool<ToolKind::box>("box", "Add a box", "B", "Click, or drag from corner to corner."),
    tool<ToolKind::disk>("disk", "Add a disk", "C", "Click, or drag from the centre."),
    {"select-all", "Edit/selection", "Select all", "Ctrl+A", "", select_all},
    {"cancel", "Edit/selection", "Cancel or deselect", "Escape", "", cancel},
    {"infinite", "Edit/selection", "Infinite mass", "I",
     "Never displaced by a push. At rest it is a wall.", toggle_infinite, has_selection,
     is_infinite},
    {"delete", "Edit/selection", "Delete", "Delete", "",
     [](Editor& e) { e.bench.remove_selection(); }, has_selection},
    {"duplicate", "Edit/copies", "Duplicate", "Ctrl+D", "", duplicate, has_selection},
    {"copy", "Edit/copies", "Copy", "Ctrl+C", "As the JSON of a scene.", copy_selection,
     has_selection},
    {"paste", "Edit/copies", "Paste", "Ctrl+V", "The bodies of any scene's JSON, where they were.",
     paste_bodies},
    nudge<-1, 0>("nudge-left", "Nudge left", "Left"),
    nudge<1, 0>("nudge-right", "Nudge right", "Right"),
    nudge<0, 1>("nudge-up", "Nudge up", "Up"),
    nudge<0, -1>("nudge-down", "Nudge down", "Down"),
    {"cut-script", "Edit/script", "Drop the script after this step", "",
     "Forgets later drags, edits and recorded calls.",
     [](Editor& e) { e.bench.edit("Drop script", cut_script_after); }, has_later_script},

    {"play", "Run/play", "Play or pause", "Space", "", play<1>, nullptr,
     [](Editor& e) { return e.bench.direction() > 0; }},
    {"reverse", "Run/play", "Play backwards", "Shift+Space", "", play<-1>, has_past,
     [](Editor& e) { return e.bench.direction() < 0; }},
    {"slower", "Run/play", "Slower", "-", "",
     [](Editor& e) { e.bench.speed = std::max(e.bench.speed / 2, slowest); }},
    {"faster", "Run/play", "Faster", "=", "",
     [](Editor& e) { e.bench.speed = std::min(e.bench.speed * 2, fastest); }},
    {"reset", "Run/steps", "Reset", "Home", "Back to the scene as authored, at step 0.",
     [](Editor& e) { e.bench.go_to(0); }},
    {"end", "Run/steps", "Go to the last step", "End", "",
     [](Editor& e) { e.bench.go_to(e.bench.timeline().length()); }},
    {"step", "Run/steps", "One step on", ".", "", [](Editor& e) { e.bench.step_by(1); }},
    {"step-back", "Run/steps", "One step back", ",", "", [](Editor& e) { e.bench.step_by(-1); },
     has_past},
    {"next-moment", "Run/inside", "Next moment inside the step", "]",
     "One body of the sweep, one pair or one push.", walk<Stride::moment, 1>},
    {"previous-moment", "Run/inside", "Previous moment", "[", "", walk<Stride::moment, -1>,
     has_past},
    {"next-phase", "Run/inside", "Next phase", "H", "Move, sweep, test, push, events.",
     walk<Stride::phase, 1>},
    {"previous-phase", "Run/inside", "Previous phase", "Shift+H", "", walk<Stride::phase, -1>,
     has_past},
    {"next-iteration", "Run/inside", "Next iteration", "T", "Or the solver's next stage.",
     walk<Stride::iteration, 1>},
    {"previous-iteration", "Run/inside", "Previous iteration", "Shift+T", "",
     walk<Stride::iteration, -1>, has_past},
    {"next-push", "Run/inside", "Next push", "P", "", walk<Stride::push, 1>},
    {"previous-push", "Run/inside", "Previous push", "Shift+P", "", walk<Stride::push, -1>,
     has_past},
    {"next-own-push", "Run/inside", "Next push of the selected body", "N", "",
     walk<Stride::body_push, 1>, has_selection},
    {"previous-own-push", "Run/inside", "Previous push of the selected body", "Shift+N", "",
     walk<Stride::body_push, -1>, [](Editor& e) { return has_selection(e) && has_past(e); }},

    {"frame-selection", "View/camera", "Frame the selection", "F", "Everything, if it is empty.",
     [](Editor& e) { e.framing = Framing::selection; }},
    {"frame-all", "View/camera", "Frame all", "Shift+F", "",
     [](Editor& e) { e.framing = Framing::all; }},
    overlay<&Overlays::mtvs>("mtvs", "MTV arrows", "1",
                             "With each body's share. A thin arrow is longer than life."),
    overlay<&Overlays::minkowski>("minkowski", "Minkowski outline", "2",
                                  "Placed so that b's centre plays the origin."),
    overlay<&Overlays::contacts>("contact-points", "Contact points", "3", ""),
    overlay<&Overlays::boxes>("boxes", "Bounding boxes", "4", ""),
    overlay<&Overlays::velocities>("velocities", "Velocities", "5", "A quarter of a second long."),
    overlay<&Overlays::trails>("trails", "Trails", "6", "The recent path of each selected body."),
    overlay<&Overlays::labels>("labels", "Labels", "7", ""),
    overlay<&Overlays::intervals>("intervals", "X intervals", "8", "The strip under the view."),
    overlay<&Overlays::grid>("grid", "Grid", "9", ""),
    overlay<&Overlays::legend>("legend", "Legend", "0", ""),
    tab<&PanelState::debug_tab, PanelState::step_tab>("show-step", "Step", "F2"),
    tab<&PanelState::debug_tab, PanelState::why_tab>("show-why", "Why it moved", "F3"),
    tab<&PanelState::debug_tab, PanelState::contacts_tab>("show-contacts", "Contacts", "F4"),
    tab<&PanelState::debug_tab, PanelState::events_tab>("show-events", "Events", "F5"),
    tab<&PanelState::debug_tab, PanelState::breakpoints_tab>("show-breaks", "Breakpoints", "F6"),
    tab<&PanelState::side_tab, PanelState::settings_tab>("show-settings", "Settings", "F7"),
    {"reset-layout", "View/layout", "Reset the layout", "", "",
     [](Editor& e) { e.panels.layout = {}; }},

    {"shortcuts", "Help/help", "Shortcuts", "F1", "",
     [](Editor& e) { show_dialog(e, DialogKind::shortcuts); }},
};

}  // namespace

std::span<const Command> commands() { return table; }

}  // namespace shove::editor
