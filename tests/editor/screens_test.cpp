// The interface at each size, its menus and panes, and text in other scripts.

#include <set>

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "scene/scratch.hpp"
#include "screen.hpp"
#include "shell/palette.hpp"
#include "view/fonts.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

void right_click(Headless& ui, Vec2 pixel) {
  compat::set_mouse_position(pixel);
  for (const bool down : {false, true, false, false}) {
    compat::set_mouse_button(ImGuiMouseButton_Right, down);
    ui.frame();
  }
}

/// What is cut off at the side, runs into other words, or lies beyond a window that cannot scroll.
void find_faults_in_view(Headless& ui, std::set<std::string>& faults) {
  for (int n = 0; n < 4; ++n) ui.frame();
  const std::vector<ShownText> texts = shown_texts();
  for (const ShownText& text : texts) {
    const Vec2 middle = centre_of(text.box);
    // In the view, labels follow their bodies out of sight.
    if (text.clip == ui.camera.screen || middle.y < text.clip.min.y || middle.y > text.clip.max.y)
      continue;
    if (text.cut || text.box.min.x < text.clip.min.x - 1 || text.box.max.x > text.clip.max.x + 1)
      faults.insert("cut: " + text.words);
    for (const ShownText& other : texts) {
      if (&other < &text && other.clip == text.clip &&
          overlaps(grown(other.box, -2), grown(text.box, -2)))
        faults.insert("run together: " + other.words + " | " + text.words);
    }
  }
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    // One that is scrolled out of view is not laid out, and has the width of its last place.
    if (window->Active && !window->SkipItems && window->ScrollMax.x > 1 && window->ParentWindow &&
        window->Pos.x != ui.camera.screen.min.x)
      faults.insert(std::string("too wide: ") + window->Name);
  }
}

/// At both ends of all that scrolls.
void find_faults(Headless& ui, std::set<std::string>& faults) {
  for (const float end : {0.0F, 1.0F}) {
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
      ImGui::SetScrollY(window, window->ScrollMax.y * end);
    find_faults_in_view(ui, faults);
  }
}

TEST_CASE("no panel or dialog is cut or run together, in any pane or at any size") {
  struct Screen {
    Vec2 pixels;
    float scale;
  };
  for (const Screen screen :
       {Screen{{1600, 960}, 1}, {{1280, 720}, 1}, {{1024, 640}, 1}, {{1600, 960}, 2}}) {
    CAPTURE(screen.pixels.x / screen.scale);
    scene::Scene scene = test_scene("game/door");
    scene.description = "A door.";  // A longer text scrolls in its field.
    scene.expect.push_back({20, scene::ExpectBody{"door", Vec2{123.456F, -7}, Vec2{1, 2}, 45}});
    scene.script.push_back(
        {300, scene::AddBody{{"a body whose name is longer than any panel is wide", {}}}});
    Headless ui(Document(scene), screen.pixels, nullptr, screen.scale);
    ui.commands.run("timings");
    for (int n = 0; n < 3; ++n) ui.frame();
    std::vector<std::string> names{"Script", "Events", "Overlap", "Overlays", "Touch", "Help"};
    if (screen.scale == 1) names.insert(names.end(), {"Contacts", "Time"});
    for (const std::string& name : names) CHECK_MESSAGE(shows(ui, name.c_str()), name);
    ui.bench.edit_notes("", [](scene::Notes& notes) {
      notes.breakpoints = {{BreakOn::move, "door", "", 12.5F}, {BreakOn::crush}};
    });
    scene.settings.solver = Solver::pairwise;
    ui.editor.get<OtherRun>().choose(std::make_shared<const scene::Scene>(scene),
                                     "the other solver");
    ui.suite.run(SHOVE_SOURCE_DIR "/tests/scenes/core");
    std::set<std::string> faults;
    const auto look_at_each_panel = [&] {
      settle(ui);
      for (const auto& [id, home] : std::map(ui.panes.places)) {
        for (const Pane pane : {Pane::side, Pane::debug, home}) {
          ui.panes.move(id, pane);
          find_faults(ui, faults);
        }
      }
    };
    look_at_each_panel();
    ui.bench.go_to(35, {"door", "hero"});
    look_at_each_panel();
    for (const char* id : {"next-phase", "next-phase", "next-phase", "next-push"}) {
      settle(ui, id);
      look_at_each_panel();
    }
    for (const char* id :
         {"repeat", "brush", "palette", "shortcuts", "save-test", "save-stretch", "open"}) {
      settle(ui, id);
      find_faults(ui, faults);
      if (ui.dialog.kind != DialogKind::none) press(ui, "Escape");
    }
    ui.files.open(Document{});
    ui.files.open_picked(DialogKind::open, {SHOVE_SOURCE_DIR "/tests/bindings/level.tmx"});
    ui.bench.edit("", [](scene::Scene& imported, int) { imported.description = "A map."; });
    settle(ui, "show-map");
    for (const char* page : {"Report", "Objects", "Solid"}) {
      find_faults_in_view(ui, faults);
      click_on(ui, page);
    }
    look_at_each_panel();
    std::string all;
    for (const std::string& fault : faults) all += fault + '\n';
    CHECK_MESSAGE(faults.empty(), all);
  }
}

TEST_CASE("a tab moves to another pane or floats, and is there again at the next start") {
  const shove::testing::Scratch state;
  {
    Headless ui{Document(corridor())};
    ui.persistence.restore_from(state.path().string());
    const Vec2 why = leftmost_place_of(ui, "Why");
    drag_pixels(ui, why, leftmost_place_of(ui, "Traits") + Vec2{0, 100});
    CHECK((ui.panes.shows("show-why") && ui.panes.shows("show-step")));
    right_click(ui, leftmost_place_of(ui, "Compare"));
    click_on(ui, "Float");
    CHECK((ui.panes.shows("show-compare") && ui.panes.shows("show-step")));
    ui.persistence.shut_down();
  }
  Headless ui{Document(corridor())};
  ui.persistence.restore_from(state.path().string());
  CHECK(ui.panes.places["show-why"] == Pane::side);
  CHECK(ui.panes.places["show-compare"] == Pane::floating);
  const float narrow = size_of(ui.camera.screen).x;
  for (auto& entry : ui.panes.places) entry.second = Pane::side;
  ui.frame();
  CHECK(size_of(ui.camera.screen).x > narrow + 390);
  settle(ui, "reset-layout");
  CHECK(ui.panes.places["show-why"] == Pane::debug);
}

TEST_CASE("a right-click offers what suits a body or the ground, and a right-drag only pans") {
  Desk desk({{"crate", {Box{}, {0, 0}}}});
  right_click(desk, desk.camera.to_screen({0, 0}));
  CHECK_FALSE(shows(desk, "Split into parts"));
  click_on(desk, "Copy");
  right_click(desk, desk.camera.to_screen({-4, 2}));
  click_on(desk, "Paste");
  CHECK(shown(desk.bench, "crate1").position == Vec2{-4, 2});
  for (const auto& [y, down] : {std::pair{0, false}, {0, true}, {100, true}, {100, false}}) {
    compat::set_mouse_position(centre_of(desk.camera.screen) + Vec2(0, y));
    compat::set_mouse_button(ImGuiMouseButton_Right, down);
    desk.frame();
  }
  CHECK(desk.camera.centre == Vec2{0, 2});
  CHECK_FALSE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
}

TEST_CASE("the palette finds each command by its label, and runs the marked one") {
  Headless ui{Document(corridor())};
  std::set<std::string> shortcuts;
  for (const Command& command : ui.commands.all()) {
    CHECK(std::ranges::count(search_commands(ui.commands, command.label), &command) == 1);
    CHECK(search_commands(ui.commands, command.id).front()->id == std::string(command.id));
    CHECK((*command.shortcut == 0 || shortcuts.insert(command.shortcut).second));
  }
  press(ui, "Ctrl+K");
  CHECK(shows(ui, "Find a command"));
  for (int n = 0; n < 3; ++n) ui.frame();
  type_and_enter(ui, "all select");
  CHECK(ui.bench.selection().names().size() == 6);
  CHECK(ui.dialog.kind == DialogKind::none);
}

TEST_CASE("a name keeps what its field cannot show") {
  for (const std::string name : {"ogre👹", "two\nlines", "ꀀ and 🦀 and \xef\xbf\xbd"}) {
    Desk desk({{name, {Box{}}}});
    desk.select({name});
    const Vec2 field = leftmost_place_of(desk, "Name") + Vec2{200, 0};
    drag_pixels(desk, field, field);
    for (const bool down : {true, false}) {
      compat::set_key(ImGuiKey_End, down);
      desk.frame();
    }
    type_and_enter(desk, "2");
    CHECK(desk.bench.scene().bodies[0].name == name + "2");
  }
}

TEST_CASE("Romanian, Vietnamese and Japanese names get their letters") {
  Desk desk({{"șțȘ", {Box{}}}, {"Việt", {Box{}}}, {"鬼の棍棒", {Box{}}}});
  desk.frame();
  CHECK(lacks_glyphs());
  apply_theme(1);
  ImGui::GetIO().Fonts->Build();
  for (const char* name : {"șțȘ", "Việt", "鬼の棍棒"}) CHECK(leftmost_place_of(desk, name).x < 200);
  CHECK_FALSE(lacks_glyphs());
}

TEST_CASE(
    "a failure shows its actual value, Pin MTV takes the shown pair, and a bad file is no "
    "failure") {
  Desk desk({{"a", {Box{}, {0, 0}}}, {"b", {Box{}, {0.75F, 0}}}});
  desk.select({"a"});
  settle(desk, "pin-mtv");
  CHECK(std::get<scene::ExpectPair>(desk.bench.scene().expect.at(0).check) ==
        scene::ExpectPair{"a", "b", 0.25F, Vec2{1, 0}});
  place(desk.bench, "b", {0.625F, 0});
  settle(desk);
  CHECK(says("Actual:"));
  CHECK(says("by 0.375"));

  const shove::testing::Scratch folder;
  scene::save(desk.bench.scene(), folder.path() / "failing.json");
  scene::write_file(folder.path() / "torn.json", "{");
  desk.files.open_picked(DialogKind::open, {folder.path().string()});
  settle(desk);
  CHECK(says("0 passed 1 failed 1 unreadable"));
}

}  // namespace
}  // namespace shove::editor
