#include "document/make_test.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/check.hpp>
#include <shove/scene/tracks.hpp>

#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "document/placing.hpp"

namespace shove::editor {
namespace {

void expect_pose(const scene::Body& body, int step, scene::Scene& test) {
  scene::ExpectBody check{body.name, body.def.position};
  if (body.def.angle != 0 || body.def.turns || body.def.hinge) check.angle = body.def.angle;
  if (body.def.bounce > 0 || body.def.floor_friction > 0) check.velocity = body.def.velocity;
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

int go_to_test_step(scene::Runner& runner) {
  if (test_step(runner.scene(), runner.step_index()) > runner.step_index()) runner.step();
  return runner.step_index();
}

/// The blanks, filled in by the judge that will check them.
std::vector<scene::Expectation> measured(scene::Scene scene,
                                         std::vector<scene::Expectation> blanks) {
  forget_outcome(scene);
  scene.expect = std::move(blanks);
  std::vector<scene::Expectation> found;
  for (const scene::Verdict& verdict : scene::check(scene).verdicts) {
    if (verdict.observed) found.push_back(*verdict.observed);
  }
  return found;
}

std::vector<scene::Expectation> pin_events(const scene::Runner& runner,
                                           const std::vector<std::string>& bodies) {
  if (bodies.empty() || bodies.size() > 2) throw Error("Select one body or two, to count events.");
  std::vector<scene::Expectation> counts;
  for (const auto type :
       {EventType::begin, EventType::end, EventType::crush, EventType::breakage}) {
    counts.push_back({runner.step_index(),
                      scene::ExpectEvent{type, bodies[0], bodies.size() == 2 ? bodies[1] : ""}});
  }
  counts = measured(runner.scene(), std::move(counts));
  // That nothing began is worth pinning too.
  std::erase_if(counts, [](const scene::Expectation& expectation) {
    const auto& event = std::get<scene::ExpectEvent>(expectation.check);
    return event.count == 0 && event.type != EventType::begin;
  });
  return counts;
}

/// What an expectation is about, without the values that it expects.
scene::Expectation topic(scene::Expectation e) {
  e.within = 0;
  if (auto* body = std::get_if<scene::ExpectBody>(&e.check)) *body = {body->body};
  if (auto* pair = std::get_if<scene::ExpectPair>(&e.check)) *pair = {pair->a, pair->b};
  if (auto* limit = std::get_if<scene::ExpectMaxOverlap>(&e.check)) limit->max_overlap = 0;
  if (auto* event = std::get_if<scene::ExpectEvent>(&e.check)) {
    *event = {event->type, event->a, event->b};
  }
  if (auto* box = std::get_if<scene::ExpectInside>(&e.check)) *box = {box->body, {}};
  if (auto* speed = std::get_if<scene::ExpectMaxSpeed>(&e.check)) speed->max_speed = 0;
  if (auto* apart = std::get_if<scene::ExpectMaxDistance>(&e.check)) apart->max_distance = 0;
  return e;
}

/// The first step of the stretch up to `step` in which the script has all these bodies.
int first_step_with(const scene::Scene& scene, int step, const std::vector<std::string>& bodies) {
  int first = 0;
  for (const scene::ScriptEntry& entry : scene.script) {
    const auto* added = std::get_if<scene::AddBody>(&entry.action);
    if (added && entry.step < step && std::ranges::count(bodies, added->body.name) > 0)
      first = entry.step + 1;
  }
  return first;
}

/// To three digits.
float rounded_up(float value) {
  if (value <= 0) return 0;
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 2);
  return static_cast<float>(std::ceil(value / unit - 1e-3) * unit);
}

std::vector<scene::Expectation> pin_limits(const scene::Scene& scene, int step, Pin what,
                                           const std::vector<std::string>& bodies) {
  const bool of_pair = what == Pin::distance_limit || what == Pin::reaches;
  if (of_pair ? bodies.size() != 2 : bodies.empty())
    throw Error(of_pair ? "Select two bodies." : "Select a body.");
  if (what == Pin::reaches) return {{step, scene::ExpectReach{bodies[0], bodies[1]}}};
  std::vector<scene::Expectation> pins;
  if (of_pair)
    pins = {{step, scene::ExpectMaxDistance{bodies[0], bodies[1], 0,
                                            first_step_with(scene, step, bodies)}}};
  for (const std::string& body : bodies) {
    if (what == Pin::enclosed) pins.push_back({step, scene::ExpectReach{body, ""}});
    if (what == Pin::rest) pins.push_back({step, scene::ExpectMaxSpeed{body}});
    if (what == Pin::speed_limit)
      pins.push_back({step, scene::ExpectMaxSpeed{body, 0, first_step_with(scene, step, {body})}});
  }
  if (what == Pin::enclosed || what == Pin::rest) return pins;
  pins = measured(scene, std::move(pins));
  for (scene::Expectation& pinned : pins) {
    float& limit = of_pair ? std::get<scene::ExpectMaxDistance>(pinned.check).max_distance
                           : std::get<scene::ExpectMaxSpeed>(pinned.check).max_speed;
    limit = std::max(rounded_up(limit), limit - pinned.within / 2);
  }
  if (pins.empty()) throw Error("A limit needs bodies that exist in all of its steps.");
  return pins;
}

}  // namespace

int test_step(const scene::Scene& scene, int step) {
  for (const scene::ScriptEntry& entry : script_at(scene, step)) {
    if (bodies_of(entry).size() != 1) continue;
    const auto* set = std::get_if<scene::SetBody>(&entry.action);
    if (!set) return step + 1;
    for (const std::string& field : set->fields) {
      if (field == "position" || field == "angle" || field == "shape") return step + 1;
    }
  }
  return step;
}

scene::Scene make_test(scene::Runner runner, const TestRecipe& recipe) {
  const int step = go_to_test_step(runner);
  scene::Scene test = runner.scene();
  test.expect.clear();
  forget_outcome(test);
  cut_script_after(test, step - 1);

  std::set<BodyId> only;
  for (const std::string& name : recipe.only) only.insert(runner.find(name));
  if (recipe.poses) {
    for (const BodyId id : runner.world().bodies()) {
      const scene::Body body = runner.body(id);
      const bool wall = body.def.mass == infinite_mass && body.def.velocity == Vec2{0, 0} &&
                        body.def.angular_velocity == 0;
      if (only.empty() ? !wall : only.contains(id)) expect_pose(body, step, test);
    }
  }
  if (recipe.contacts) expect_contacts(runner, only, test);
  if (recipe.keep_expectations && !runner.scene().expect.empty()) {
    const std::vector<scene::Expectation> present = std::move(test.expect);
    test.expect = runner.scene().expect;
    test.script = runner.scene().script;
    test.tracks = runner.scene().tracks;
    forget_outcome(test);
    add_expectations(test, present);
  }
  if (test.expect.empty()) {
    throw Error("Nothing to record at step " + std::to_string(step) +
                ": a test needs the pose of a body that can move, or a contact.");
  }
  return test;
}

std::vector<scene::Expectation> pin(scene::Runner runner, Pin what,
                                    const std::vector<std::string>& bodies) {
  if (what == Pin::pose) return make_test(std::move(runner), {true, false, bodies}).expect;
  const int step = go_to_test_step(runner);
  const float tolerance = scene::Expectation{}.within;
  if (what == Pin::events) return pin_events(runner, bodies);
  if (what == Pin::overlap_limit) {
    auto pins = measured(runner.scene(), {{step, scene::ExpectMaxOverlap{0, std::min(step, 1)}}});
    float& limit = std::get<scene::ExpectMaxOverlap>(pins.at(0).check).max_overlap;
    limit = tidied(limit + 1.5F * tolerance - 1e-6F, tolerance * 2);
    return pins;
  }
  if (what != Pin::mtv) return pin_limits(runner.scene(), step, what, bodies);
  if (bodies.size() != 2) throw Error("Select two bodies, to pin their MTV.");
  const Separation found =
      runner.world().separation(runner.find(bodies[0]), runner.find(bodies[1]));
  scene::ExpectPair pair{bodies[0], bodies[1], found.depth()};
  if (found.depth() > tolerance) pair.normal = found.normal;
  return {{step, std::move(pair)}};
}

std::vector<scene::Expectation> pin_box(const scene::Scene& scene, int step, const Aabb& box,
                                        const std::vector<std::string>& bodies) {
  std::vector<scene::Expectation> pins;
  for (const std::string& name : bodies) {
    scene::ExpectInside check{name, box};
    const auto start = std::ranges::find(scene.bodies, name, &scene::Body::name);
    if (step > 0 && start != scene.bodies.end() && holds(box, start->def.position)) check.from = 0;
    pins.push_back({step, std::move(check)});
  }
  return pins;
}

std::size_t add_expectations(scene::Scene& scene, const std::vector<scene::Expectation>& pins) {
  std::vector<scene::Expectation> topics;
  topics.reserve(scene.expect.size());
  for (const scene::Expectation& old : scene.expect) topics.push_back(topic(old));
  std::size_t last = 0;
  for (const scene::Expectation& next : pins) {
    const auto same = std::find(topics.begin(), topics.end(), topic(next));
    last = same == topics.end() ? scene.expect.size() : same - topics.begin();
    if (same == topics.end()) {
      scene.expect.push_back(next);
    } else {
      scene.expect[last].check = next.check;
    }
  }
  return last;
}

}  // namespace shove::editor
