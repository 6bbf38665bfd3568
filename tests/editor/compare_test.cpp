#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "screen.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

Comparison compared(scene::Scene a, scene::Scene b, CompareOptions options = {}) {
  return compare(std::make_shared<const scene::Scene>(std::move(a)),
                 std::make_shared<const scene::Scene>(std::move(b)), options);
}

TEST_CASE("two runs part at the first step at which a pose differs") {
  const scene::Scene robust = corridor();
  const scene::Scene pairwise = corridor(Solver::pairwise);
  const Comparison result = compared(robust, pairwise);
  const int step = result.parting.value().step;
  CHECK(result.inputs.at(0).text == "the solver");
  scene::Runner a(robust);
  scene::Runner b(pairwise);
  const auto same_poses = [&] {
    return std::ranges::all_of(robust.bodies, [&](const scene::Body& body) {
      return a.world().pose(a.find(body.name)) == b.world().pose(b.find(body.name));
    });
  };
  for (; same_poses(); a.step(), b.step()) CHECK(result.distances.at(a.step_index()) == 0);
  CHECK(step == a.step_index());
  CHECK(compared(robust, pairwise, {.within = 0.5F}).parting.value().step > step);
  CHECK_FALSE(compared(robust, robust).parting);
}

TEST_CASE("only the inputs that can have reached the parting body are named") {
  const auto named = [](void (*change)(scene::Scene&)) {
    // The idler leans on the same wall as the row, and the ball meets nobody.
    scene::Scene first = corridor();
    first.bodies.insert(first.bodies.begin(), {"idler", {Disk{}, {6, 0}, 0, 1, {-1, 0}}});
    scene::Scene second = first;
    second.bodies[0].def.strength = 1e6F;
    second.bodies[6].def.mass = 7;
    second.bodies[2].label = "looks";
    change(second);
    std::string inputs;
    const Comparison result = compared(first, second, {.within = 1e-3F});
    REQUIRE(result.parting);
    for (const Difference& input : result.inputs)
      inputs += std::to_string(input.step) + " " + input.text + ";";
    return inputs;
  };
  CHECK(named([](scene::Scene& s) { s.bodies[3].def.mass = 500; }) ==
        "0 crate1: mass 1 against mass 500;");
  CHECK(named([](scene::Scene& s) { s.pairs = {{"crate2", "wall", {false}}}; }) ==
        "0 the rule between crate2 and wall;");
  // A difference that has ended before it met anything is none.
  CHECK(named([](scene::Scene& s) {
          s.script = {{1, scene::SetBody{{"crate2", {.mass = 9}}, {"mass"}}},
                      {2, scene::SetBody{{"crate2", {.mass = 1}}, {"mass"}}},
                      {3, scene::SetBody{{"crate2", {.velocity = {0, 9}}}, {"velocity"}}}};
        }) == "3 crate2: velocity (0, 0) against velocity (0, 9);");
}

TEST_CASE("bodies are matched by name, and one that a run lacks is a difference") {
  scene::Scene reordered = corridor();
  std::swap(reordered.bodies[4], reordered.bodies[5]);
  CHECK_FALSE(compared(corridor(), reordered, {.steps = 8}).parting);
  reordered.bodies.pop_back();
  CHECK(compared(corridor(), reordered).parting.value().text == "wall is only in the first run");
  CHECK(compared(reordered, corridor()).parting.value().text == "wall is only in the second run");
}

TEST_CASE("the run before an edit follows the timeline, from where the two part") {
  Headless ui{Document(corridor())};
  auto& other = ui.editor.get<OtherRun>();
  arrive_at(ui.bench, 5);
  ui.bench.select(Selection({"crate2"}));
  ui.bench.edit_selection("Speed", [](scene::Body& body) { body.def.velocity = {0, 6}; });
  ui.bench.select({});
  arrive_at(ui.bench, 50);
  settle(ui, "compare-undo");
  CHECK(ui.bench.step() == 6);
  CHECK(ui.bench.selection().names() == std::vector<std::string>{"crate2"});
  CHECK(says("The runs part at step 6."));
  CHECK(says("at step 5: crate2: velocity"));
  CHECK(says("Difference 0.1"));
  CHECK(says("other run: 0.1 away"));

  arrive_at(ui.bench, 90);
  settle(ui);
  CHECK(other.present()->world().hash() == hash_after(corridor(), 90));
  settle(ui, "undo");
  CHECK(says("The runs agree"));
  ui.files.open(Document(corridor()));
  ui.frame();
  CHECK_FALSE(other.chosen());
}

TEST_CASE("a bad file to compare with is named, and changes nothing") {
  Headless ui{Document(corridor())};
  settle(ui, "compare-kept");
  settle(ui, "compare-file");
  ui.dialog.name = SHOVE_SOURCE_DIR "/LICENSE";
  ui.actions.defer([&] { ui.files.accept_file(); });
  ui.frame();
  CHECK(ui.dialog.error.find("LICENSE") != std::string::npos);
  CHECK(ui.editor.get<OtherRun>().title() == "the kept run");
}

}  // namespace
}  // namespace shove::editor
