#include <algorithm>

#include "document/edits.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/files.hpp"
#include "ui/maps.hpp"
#include "ui/selection_actions.hpp"
#include "ui/test_actions.hpp"

namespace shove::editor {
namespace {

constexpr float slowest = 1.0F / 32;
constexpr float fastest = 16;

bool has_pair(Editor& e) { return e.bench.frame().selected.size() == 2; }
bool has_past(Editor& e) { return e.bench.step() > 0; }

template <int X, int Y>
constexpr Command nudge(const char* id, const char* label, const char* keys) {
  const auto action = [](Editor& e) { nudge_selection(e, {X, Y}); };
  return {id, "Edit/nudge", label, keys, "By a tenth of the grid.", action, has_selection};
}

template <void (Workbench::*Travel)()>
void history(Editor& e) {
  (e.bench.*Travel)();
  e.tool().history_changed();
}

template <Pin What>
void pin_now(Editor& e) {
  pin_selection(e, What);
}

template <bool Snaps::* Flag>
constexpr Command snap(const char* id, const char* label, const char* keys, const char* help) {
  return {id,      "Tools/snaps",
          label,   keys,
          help,    [](Editor& e) { e.snaps.*Flag = !(e.snaps.*Flag); },
          nullptr, [](Editor& e) { return e.snaps.*Flag; }};
}

bool has_take(Editor& e) { return e.bench.has_take(); }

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
  return {id,      "Tools/tools",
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
    {"open", "File/open", "Open…", "Ctrl+O", "A scene, a test, a recording or a Tiled map.",
     [](Editor& e) { unless_work_is_lost(e, [&e] { show_dialog(e, DialogKind::open); }); }},
    {"gallery", "File/open", "Gallery…", "Ctrl+G", "The built-in scenes.",
     [](Editor& e) { show_dialog(e, DialogKind::gallery); }},
    {"demo", "File/open", "Open the demo dungeon", "", "",
     [](Editor& e) { unless_work_is_lost(e, [&e] { e.open(demo_document()); }); }},
    {"save", "File/save", "Save", "Ctrl+S", "", [](Editor& e) { save_then(e, {}); }},
    {"save-as", "File/save", "Save as…", "Ctrl+Shift+S", "",
     [](Editor& e) { show_dialog(e, DialogKind::save_as); }},
    {"save-test", "File/save", "Save as test…", "Ctrl+T",
     "Writes a copy that expects the present poses and contacts.",
     [](Editor& e) { show_dialog(e, DialogKind::save_test); }},
    {"export", "File/save", "Export the view as PNG…", "Ctrl+E", "",
     [](Editor& e) { show_dialog(e, DialogKind::picture); }},
    {"reload", "File/disk", "Reload from disk", "", "Undo brings this version back.",
     [](Editor& e) {
       e.bench.reload();
       e.house.conflict = false;
     },
     [](Editor& e) { return !e.bench.document().path().empty(); }},
    {"import-again", "File/disk", "Read the map again", "",
     "Takes in what has changed in Tiled. Bodies that you added or changed stay.",
     [](Editor& e) { import_again(e, e.bench.document().map()->options, true); },
     [](Editor& e) { return e.bench.document().map() != nullptr; }},
    {"keep-mine", "File/disk", "Ignore the change on disk", "", "The next save replaces it.",
     [](Editor& e) {
       e.bench.overrule_disk();
       e.house.conflict = false;
     },
     [](Editor& e) { return e.house.conflict; }},
    {"quit", "File/quit", "Quit", "Ctrl+Q", "",
     [](Editor& e) { unless_work_is_lost(e, [&e] { e.wants_to_quit = true; }); }},

    {"undo", "Edit/history", "Undo", "Ctrl+Z", "Also goes to the step of the edit.",
     history<&Workbench::undo>, [](Editor& e) { return e.bench.can_undo(); }},
    {"redo", "Edit/history", "Redo", "Ctrl+Shift+Z", "", history<&Workbench::redo>,
     [](Editor& e) { return e.bench.document().can_redo(); }},
    tool<ToolKind::select>("select", "Select and move", "V", "Handles rotate and resize."),
    tool<ToolKind::box>("box", "Add a box", "B", "Click, or drag from corner to corner."),
    tool<ToolKind::disk>("disk", "Add a disk", "C", "Click, or drag from the centre."),
    tool<ToolKind::capsule>("capsule", "Add a capsule", "K", "Click, or drag from cap to cap."),
    tool<ToolKind::polygon>("polygon", "Add a polygon", "O",
                            "Click each corner. It may be concave."),
    tool<ToolKind::wall>("wall", "Lay walls", "L", "Click each corner of a run."),
    tool<ToolKind::ruler>("ruler", "Ruler", "R", "Drag to measure."),
    tool<ToolKind::probe>("probe", "Probe", "X", "Asks the world a query."),
    snap<&Snaps::grid>("snap-grid", "Snap to the grid", "G",
                       "The one in view: zoom for a finer one."),
    snap<&Snaps::angle>("snap-angle", "Snap to 15°", "J", "Holding Shift does the same."),
    snap<&Snaps::touch>("snap-touch", "Snap to touching", "M",
                        "A dragged body meets its neighbours exactly."),
    {"select-all", "Edit/selection", "Select all", "Ctrl+A", "", select_all},
    {"cancel", "Edit/selection", "Cancel or deselect", "Escape", "",
     [](Editor& e) { e.back_out(); }},
    {"infinite", "Edit/selection", "Infinite mass", "I",
     "Never displaced by a push. At rest it is a wall.", toggle_infinite, has_selection,
     is_infinite},
    {"delete", "Edit/selection", "Delete", "Delete", "",
     [](Editor& e) { e.bench.remove_selection(); }, has_selection},
    {"lock", "Edit/marks", "Lock", "Ctrl+L",
     "Against edits, and the mouse. The body list still selects it.", toggle_locked, has_selection,
     is_locked},
    {"hide", "Edit/marks", "Hide", "Ctrl+H", "It still collides.", toggle_hidden, has_selection,
     is_hidden},
    {"unmark", "Edit/marks", "Unlock and show all", "Ctrl+Shift+H", "",
     [](Editor& e) {
       e.bench.set_locked({});
       e.bench.set_hidden({});
     }},
    {"duplicate", "Edit/copies", "Duplicate", "Ctrl+D", "", duplicate_selection, has_selection},
    {"copy", "Edit/copies", "Copy", "Ctrl+C", "As the JSON of a scene.", copy_selection,
     has_selection},
    {"paste", "Edit/copies", "Paste", "Ctrl+V", "The bodies of any scene's JSON, where they were.",
     paste_bodies},
    nudge<-1, 0>("nudge-left", "Nudge left", "Left"),
    nudge<1, 0>("nudge-right", "Nudge right", "Right"),
    nudge<0, 1>("nudge-up", "Nudge up", "Up"),
    nudge<0, -1>("nudge-down", "Nudge down", "Down"),
    {"turn-left", "Edit/nudge", "Turn left by 15°", "E", "",
     [](Editor& e) { turn_selection(e, snap_degrees); }, has_selection},
    {"turn-right", "Edit/nudge", "Turn right by 15°", "Shift+E", "",
     [](Editor& e) { turn_selection(e, -snap_degrees); }, has_selection},
    {"set-overlap", "Edit/nudge", "Set overlap…", "", "Of two selected bodies.",
     [](Editor& e) { e.panels.side_tab = PanelState::pair_tab; }, has_pair},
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
     [](Editor& e) {
       e.bench.drop_take();
       e.bench.go_to(0);
     }},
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
    {"keep-driving", "Run/driving", "Keep steering and drags", "",
     "On: they join the script. Off: they last until Reset, unless you keep them or edit after "
     "them.",
     [](Editor& e) { e.bench.keep_driving = !e.bench.keep_driving; }, nullptr,
     [](Editor& e) { return e.bench.keep_driving; }},
    {"keep-take", "Run/driving", "Keep this driving", "", "Adds it to the script.",
     [](Editor& e) { e.bench.keep_take(); }, has_take},
    {"drop-take", "Run/driving", "Forget this driving", "", "",
     [](Editor& e) { e.bench.drop_take(); }, has_take},

    {"pin-pose", "Test/pins", "Pin the pose", "Ctrl+P",
     "Of the selection at this step, or of all that can move.", pin_now<Pin::pose>,
     [](Editor& e) { return !e.bench.frame().bodies.empty(); }},
    {"pin-mtv", "Test/pins", "Pin the MTV", "", "The depth and normal of two selected bodies.",
     pin_now<Pin::mtv>, has_pair},
    {"pin-events", "Test/pins", "Pin the event counts", "",
     "So far, of one selected body or a pair.", pin_now<Pin::events>,
     [](Editor& e) { return has_selection(e) && e.bench.frame().selected.size() <= 2; }},
    {"pin-overlap", "Test/pins", "Pin an overlap limit", "",
     "Just above the deepest overlap so far.", pin_now<Pin::overlap_limit>},
    {"accept", "Test/failures", "Accept the actual values", "",
     "Rewrites the failing expectations.", accept_actual, has_failure},
    {"shrink", "Test/failures", "Shrink the failure", "",
     "Cuts the scene down to what the first failure needs.", start_shrinking, has_failure},
    {"suite", "Test/suite", "Run a folder…", "Ctrl+Shift+O", "Checks every scene below it.",
     [](Editor& e) { show_dialog(e, DialogKind::suite); }},
    {"run-suite", "Test/suite", "Run it again, or stop", "Ctrl+R", "It reads the files as saved.",
     [](Editor& e) {
       e.suite.busy() ? e.suite.stop() : e.suite.run(std::string(e.suite.folder()));
     },
     [](Editor& e) { return !e.suite.cases().empty(); }},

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
    overlay<&Overlays::traits>("traits", "Traits and links", "",
                               "Hinges, spins, friction, strength, layers and pair rules."),
    overlay<&Overlays::queries>("queries", "Recorded queries", "",
                                "Those that the game made in this step."),
    overlay<&Overlays::map_images>("map-images", "Map images", "", "Those of an open Tiled map."),
    tab<&PanelState::debug_tab, PanelState::step_tab>("show-step", "Step", "F2"),
    tab<&PanelState::debug_tab, PanelState::why_tab>("show-why", "Why it moved", "F3"),
    tab<&PanelState::debug_tab, PanelState::contacts_tab>("show-contacts", "Contacts", "F4"),
    tab<&PanelState::debug_tab, PanelState::events_tab>("show-events", "Events", "F5"),
    tab<&PanelState::debug_tab, PanelState::breakpoints_tab>("show-breaks", "Breakpoints", "F6"),
    tab<&PanelState::side_tab, PanelState::settings_tab>("show-settings", "Settings", "F7"),
    tab<&PanelState::side_tab, PanelState::traits_tab>("show-traits", "Traits", "Shift+F7"),
    tab<&PanelState::study_tab, PanelState::minkowski_tab>("show-minkowski", "Minkowski",
                                                           "Shift+F8"),
    tab<&PanelState::study_tab, PanelState::expect_tab>("show-expectations", "Expectations", "F8"),
    tab<&PanelState::study_tab, PanelState::suite_tab>("show-suite", "Suite", "F9"),
    tab<&PanelState::study_tab, PanelState::script_tab>("show-script", "Script", "F10"),
    {"reset-layout", "View/layout", "Reset the layout", "", "",
     [](Editor& e) { e.panels.layout = {}; }},

    {"shortcuts", "Help/help", "Shortcuts", "F1", "",
     [](Editor& e) { show_dialog(e, DialogKind::shortcuts); }},
};

}  // namespace

std::span<const Command> commands() { return table; }

}  // namespace shove::editor
