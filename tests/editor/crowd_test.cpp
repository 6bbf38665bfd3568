#include <set>

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "screen.hpp"
#include "view/coloring.hpp"
#include "view/lanes.hpp"
#include "view/thinning.hpp"

namespace shove::editor {
namespace {

TEST_CASE("marks thin out to the most important, and spare the selection") {
  Desk desk({{"hero", {Disk{}}}});
  desk.select({"hero"});
  std::vector<Claim> claims;
  for (int x = -20; x <= 20; ++x) {
    for (int y = -20; y <= 20; ++y) {
      const Vec2 at = Vec2{x, y} * 0.2F;
      claims.push_back({claims.size(), at, x == 15 && y == 7 ? 100 : -length(at)});
    }
  }
  claims.push_back({claims.size(), {0.5F, 0}, -99, true});
  std::vector<Claim> few(claims.begin(), claims.begin() + 16);
  thin_out(few, {16, 40}, desk.bench.frame(), desk.camera);
  CHECK(few.size() == 16);

  thin_out(claims, {16, 40}, desk.bench.frame(), desk.camera);
  CHECK(claims.size() == 17);
  CHECK(std::ranges::count(claims, 100, &Claim::importance) == 1);
  CHECK(std::ranges::count(claims, true, &Claim::of_selection) == 1);
  for (const Claim& claim : claims) CHECK((claim.of_selection || length(claim.at) > 0.8F));
}

TEST_CASE("each colouring tells bodies apart by its quantity, and the selection keeps its own") {
  scene::Scene scene = corridor(Solver::pairwise);
  scene.bodies.push_back({"idle", {Box{}, {-4, -4}}});
  scene.bodies.push_back({"walker", {Disk{}, {0, -3}, 0, 1, {0.5F, 0}}});
  scene.bodies.push_back({"barrel", {Disk{}, {1, -3}}});
  Headless ui{Document(scene)};
  const auto color = [&](const char* command, const char* name) {
    settle(ui, command);
    const Frame& frame = ui.bench.frame();
    return ui.editor.get<Coloring>().colors().at(frame.slots[frame.runner->find(name).index]);
  };
  arrive_at(ui.bench, 45);
  CHECK(color("color-overlap", "crate0") != color("color-overlap", "idle"));

  scene.settings.solver = Solver::robust;
  ui.files.open(Document(scene));
  ui.bench.select(Selection({"ogre"}));
  arrive_at(ui.bench, 120);
  CHECK(color("color-speed", "ball") == palette::text);
  CHECK(color("color-speed", "idle") == palette::line);
  CHECK(color("color-load", "crate1") != color("color-load", "barrel"));
  CHECK(color("color-load", "idle") == palette::line);
  CHECK(color("color-island", "crate0") == color("color-island", "crate2"));
  CHECK(color("color-island", "crate0") != color("color-island", "barrel"));
  CHECK(color("color-sleep", "ball") != color("color-sleep", "idle"));
  CHECK(says("asleep"));
  CHECK(ui.scenery.batch.instances.back().color == palette::a);
}

TEST_CASE("one key goes to the deepest overlap of the run, and selects its pair") {
  Headless ui{Document(swarm(300))};
  press(ui, "Z");
  CHECK(ui.actions.notice == "No step so far has left an overlap.");
  scene::Runner plain(swarm(300));
  float deepest = 0;
  while (plain.step_index() < 200) {
    plain.step();
    for (const Contact& contact : plain.world().contacts())
      deepest = std::max(deepest, contact.depth);
  }
  arrive_at(ui.bench, 200);
  press(ui, "Z");
  CHECK(ui.bench.frame().selected.size() == 2);
  // The engine measures along the step's normal, and the editor between the outlines.
  const float shown = ui.bench.frame().focus->separation.depth();
  CHECK((shown <= deepest && shown > 0.9F * deepest));
  CHECK(ui.bench.frame().deepest_overlap == shown);
}

TEST_CASE("held bars keep their lanes, and a new one goes below") {
  LaneKeeper keeper;
  std::vector<Bar> bars{{0, 5, 0}, {4, 9, 1}};
  CHECK(keeper.stack(bars, 1, false) == 2);
  bars = {{0, 5, 0}, {-9, -4, 1}, {20, 21, 2}};
  CHECK(keeper.stack(bars, 1, true) == 3);
  for (const Bar& bar : bars) CHECK(bar.lane == static_cast<int>(bar.body));
  CHECK(keeper.stack(bars, 1, false) == 1);
}

TEST_CASE("a selected body's interval is named, however many there are") {
  Headless ui{Document(swarm(3000))};
  ui.bench.select(Selection({"rat2000"}));
  settle(ui, "labels");
  const std::string words = screen_text();
  const std::size_t name = words.find("rat2000", words.find("Xintervals"));
  CHECK(name < words.find("intervals,upto"));
}

}  // namespace
}  // namespace shove::editor
