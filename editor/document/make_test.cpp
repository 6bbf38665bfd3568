#include "document/make_test.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <shove/error.hpp>

#include "document/edits.hpp"

namespace shove::editor {
namespace {

void expect_pose(const scene::Body& body, int step, scene::Scene& test) {
  scene::ExpectBody check{body.name, body.def.position};
  if (body.def.angle != 0) check.angle = body.def.angle;
  if (body.def.bounce > 0) check.velocity = body.def.velocity;
  test.expect.push_back({step, std::move(check)});
}

void expect_contacts(const scene::Runner& runner, const std::set<BodyId>& only,
                     scene::Scene& test) {
  std::set<std::pair<BodyId, BodyId>> seen;
  const auto expect = [&](BodyId a, BodyId b, float depth, std::optional<Vec2> normal) {
    if (!only.empty() && !only.contains(a) && !only.contains(b)) return;
    if (!seen.insert(std::minmax(a, b)).second) return;
    test.expect.push_back(
        {runner.step_index(), scene::ExpectPair{runner.name(a), runner.name(b), depth, normal}});
  };
  // The normal of an overlap within the tolerance is rounding noise.
  const float tolerance = scene::Expectation{}.within;
  for (const Overlap& overlap : runner.world().overlaps()) {
    const float depth = overlap.separation.depth();
    if (depth > tolerance) expect(overlap.a, overlap.b, depth, overlap.separation.normal);
  }
  for (const Contact& contact : runner.world().contacts()) {
    expect(contact.a, contact.b, contact.depth, std::nullopt);
  }
}

}  // namespace

int test_step(const scene::Scene& scene, int step) {
  for (const scene::ScriptEntry& entry : script_at(scene, step)) {
    if (std::holds_alternative<scene::SetSettings>(entry.action)) continue;
    const auto* set = std::get_if<scene::SetBody>(&entry.action);
    if (!set) return step + 1;
    for (const std::string& field : set->fields) {
      if (field == "position" || field == "angle" || field == "shape") return step + 1;
    }
  }
  return step;
}

scene::Scene make_test(scene::Runner runner, const TestRecipe& recipe) {
  if (test_step(runner.scene(), runner.step_index()) > runner.step_index()) runner.step();
  const int step = runner.step_index();
  scene::Scene test = runner.scene();
  test.expect.clear();
  test.hashes.clear();
  cut_script_after(test, step - 1);

  std::set<BodyId> only;
  for (const std::string& name : recipe.only) only.insert(runner.find(name));
  if (recipe.poses) {
    for (const BodyId id : runner.world().bodies()) {
      const scene::Body body = runner.body(id);
      const bool wall = body.def.mass == infinite_mass && body.def.velocity == Vec2{0, 0};
      if (only.empty() ? !wall : only.contains(id)) expect_pose(body, step, test);
    }
  }
  if (recipe.contacts) expect_contacts(runner, only, test);
  if (test.expect.empty()) {
    throw Error("Nothing to record at step " + std::to_string(step) +
                ": a test needs the pose of a body that can move, or a contact.");
  }
  return test;
}

}  // namespace shove::editor
