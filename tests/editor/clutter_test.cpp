// What starts hidden, and what keeps the view legible.

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "screen.hpp"
#include "view/coloring.hpp"

namespace shove::editor {
namespace {

/// Those in the viewport that start with `start`.
std::vector<ShownText> labels_in_view(Headless& ui, std::string_view start) {
  ui.frame();
  std::vector<ShownText> texts = shown_texts();
  std::erase_if(texts, [&](const ShownText& text) {
    return !holds(ui.camera.screen, centre_of(text.box)) || !text.words.starts_with(start);
  });
  return texts;
}

/// Of the viewport, below its legend.
bool view_has_color(Headless& ui, ImU32 color) {
  ui.frame();
  Aabb view = ui.camera.screen;
  view.min.y += 40;
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    for (const ImDrawVert& corner : data.CmdLists[index]->VtxBuffer) {
      if (corner.col == color && holds(view, vec(corner.pos))) return true;
    }
  }
  return false;
}

TEST_CASE("sensors' marks, timings and the outline against a far wall start hidden") {
  Desk desk({{"hero", {Disk{}}},
             {"zone", {.shape = Box{{3, 3}}, .position = {-1.5F, 0}, .sensor = true}},
             {"wall", {Box{{1, 2}}, {4, 0}, 0, infinite_mass}}});
  desk.select({"hero"});
  arrive_at(desk.bench, 2);
  const auto check_all = [&](bool shown) {
    CHECK(labels_in_view(desk, "zone").size() == (shown ? 1 : 0));
    CHECK(view_has_color(desk, palette::contact) == shown);
    CHECK(view_has_color(desk, palette::minkowski) == shown);
    CHECK(says("Time") == shown);
    CHECK(says("of 256 MB") == shown);
  };
  check_all(false);
  for (const char* id : {"sensor-marks", "far-outline", "timings"}) settle(desk, id);
  check_all(true);
  for (const char* id : {"sensor-marks", "far-outline", "timings"}) settle(desk, id);

  desk.select({"hero", "wall"});
  CHECK(view_has_color(desk, palette::minkowski));
  desk.select({"zone"});
  CHECK(view_has_color(desk, palette::contact));
}

TEST_CASE("a move that is only rounding reads 0, unless rounding is asked for") {
  Desk desk({{"snail", {Disk{}, {0, 0}, 0, 1, {6e-6F, 0}}}});
  desk.select({"snail"});
  arrive_at(desk.bench, 1);
  settle(desk, "show-why");
  CHECK(says("snail moved 0 in step 1"));
  settle(desk, "rounding");
  CHECK(says("snail moved 1e-07 in step 1"));

  Workbench bench{Document(test_scene("walls/heap-against-wall"))};
  for (int step = 10; step <= 200; step += 10) {
    arrive_at(bench, step);
    for (const ShownContact& contact : bench.frame().contacts)
      CHECK((contact.depth == 0 || contact.depth > 1e-5F));
  }
}

TEST_CASE("labels never cover each other") {
  std::vector<scene::Body> bodies;
  for (int n = 0; n < 30; ++n) {
    const Vec2 at = rotated({0.08F * static_cast<float>(n), 0}, 137.5F * static_cast<float>(n));
    bodies.push_back({"name" + std::to_string(n), {Box{{2, 1}}, at}});
  }
  Desk desk(bodies);
  settle(desk, "show-why");
  for (const int step : {0, 1, 3}) {
    arrive_at(desk.bench, step);
    desk.select({"name" + std::to_string(step)});
    const std::vector<ShownText> labels = labels_in_view(desk, "name");
    CHECK(labels.size() > 8);
    for (const ShownText& a : labels) {
      for (const ShownText& b : labels) CHECK((&a == &b || !overlaps(a.box, b.box)));
    }
  }
}

TEST_CASE("bodies are coloured and hidden by layer") {
  Desk desk({{"a", {.layers = 1}},
             {"b", {.position = {2, 0}, .layers = 2}},
             {"c", {.position = {4, 0}, .layers = 3}},
             {"d", {.position = {6, 0}, .layers = 2}}});
  settle(desk, "color-layer");
  const std::vector<ImU32> colors = desk.editor.get<Coloring>().colors();
  CHECK(colors.at(1) == colors.at(3));
  CHECK(std::set(colors.begin(), colors.end()).size() == 3);

  const auto hidden = [&] {
    std::string names;
    for (const ShownBody& body : desk.bench.frame().bodies)
      names += body.hidden ? body.look->name : "";
    return names;
  };
  for (const char* words : {"View", "Layers", "Layer 2"}) click_on(desk, words);
  CHECK(hidden() == "bd");
  CHECK(says("Hidden layers: 2."));
  desk.select({"a"});
  settle(desk, "hide-layers");
  CHECK(hidden() == "abcd");
  settle(desk, "hide");
  CHECK(hidden() == "bd");
  settle(desk, "show-layers");
  CHECK(hidden() == "");
  CHECK_FALSE(desk.bench.document().modified());
}

TEST_CASE("a step's number can be typed") {
  Headless ui{Document(corridor())};
  const auto type_step = [&](const char* words) {
    const Vec2 field = leftmost_place_of(ui, "Step") + Vec2{50, 0};
    drag_pixels(ui, field, field);
    type_and_enter(ui, words);
    return ui.bench.timeline().step();
  };
  CHECK(type_step("137") == 137);
  for (const char* bad : {"soon", "-1", "999999999"}) {
    ui.actions.error.clear();
    CHECK(type_step(bad) == 137);
    CHECK(ui.actions.error.starts_with("Step: "));
  }
}

}  // namespace
}  // namespace shove::editor
