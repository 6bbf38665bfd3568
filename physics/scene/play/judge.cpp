#include "play/judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <shove/geometry.hpp>

#include "format/names.hpp"
#include "json/text.hpp"

namespace shove::scene {
namespace {

int first_step(const Expectation& expectation) {
  return std::min(std::get<ExpectMaxOverlap>(expectation.check).from, expectation.step);
}

std::string words(const ExpectBody& body) {
  std::string text = body.body;
  if (body.position) text += " at " + json_vector(*body.position);
  if (body.velocity) text += " with velocity " + json_vector(*body.velocity);
  if (body.angle) text += " at angle " + json_number(*body.angle);
  return text;
}

std::string words(const ExpectPair& pair) {
  return fmt::format("{} and {} overlap by {}{}", pair.a, pair.b, pair.depth,
                     pair.normal ? " along " + json_vector(*pair.normal) : "");
}

std::string words(const ExpectEvent& event) {
  return fmt::format("{}{} {} event{} of {}{}", event.at_least ? "at least " : "", event.count,
                     event_name(event.type), event.count == 1 ? "" : "s", event.a,
                     event.b.empty() ? "" : " and " + event.b);
}

/// The side that the body is deepest in, or nearest to.
Separation from_bounds(const Aabb& bounds, const Aabb& body) {
  const std::array<Separation, 4> sides{{{body.min.x - bounds.min.x, {1, 0}},
                                         {bounds.max.x - body.max.x, {-1, 0}},
                                         {body.min.y - bounds.min.y, {0, 1}},
                                         {bounds.max.y - body.max.y, {0, -1}}}};
  return *std::min_element(sides.begin(), sides.end(),
                           [](const auto& a, const auto& b) { return a.distance < b.distance; });
}

Separation separation_of(const World& world, BodyId a, BodyId b) {
  if (a == bounds_id) return from_bounds(*world.settings().bounds, world.bounding_box(b));
  if (b == bounds_id) {
    Separation reversed = from_bounds(*world.settings().bounds, world.bounding_box(a));
    reversed.normal = Vec2{0, 0} - reversed.normal;
    return reversed;
  }
  const BodyDef first = world.body(a);
  const BodyDef second = world.body(b);
  return separation(first.shape, first.pose(), second.shape, second.pose());
}

/// Each `measure` turns expected values into actual ones, and says whether they were close enough.
bool measure(ExpectBody& values, float within, const Runner& runner) {
  const BodyDef body = runner.world().body(runner.find(values.body));
  bool close = true;
  if (values.position)
    close &= distance(std::exchange(*values.position, body.position), body.position) <= within;
  if (values.velocity)
    close &= distance(std::exchange(*values.velocity, body.velocity), body.velocity) <= within;
  if (values.angle)
    close &= angle_between(std::exchange(*values.angle, body.angle), body.angle) <= within;
  return close;
}

bool measure(ExpectPair& values, float within, const Runner& runner) {
  const Separation found =
      separation_of(runner.world(), runner.find(values.a), runner.find(values.b));
  bool close = std::abs(std::exchange(values.depth, found.depth()) - found.depth()) <= within;
  if (values.normal)
    close &= distance(std::exchange(*values.normal, found.normal), found.normal) <= within;
  return close;
}

template <class Check>
Verdict measured(const Expectation& expectation, Check values, const Runner& runner) {
  Verdict verdict{false, runner.step_index(), subjects(expectation)};
  verdict.expected = fmt::format("{} within {}", words(values), expectation.within);
  for (const std::string& name : verdict.bodies) {
    if (name == bounds_name ? !runner.world().settings().bounds : !runner.find(name)) {
      verdict.actual = name + (runner.has_broken(name) ? " has broken by this step"
                                                       : " does not exist at this step");
      return verdict;
    }
  }
  verdict.passed = measure(values, expectation.within, runner);
  verdict.actual = words(values);
  verdict.observed = Expectation{expectation.step, std::move(values), expectation.within};
  return verdict;
}

Verdict counted(const Expectation& expectation, int count, int step) {
  ExpectEvent event = std::get<ExpectEvent>(expectation.check);
  const bool passed = event.at_least ? count >= event.count : count == event.count;
  Verdict verdict{passed, step, subjects(expectation), words(event)};
  verdict.actual = words(ExpectEvent{event.type, event.a, event.b, count});
  event.count = count;
  event.at_least = event.at_least && count > 0;  // "At least 0" would check nothing.
  verdict.observed = Expectation{expectation.step, std::move(event), expectation.within};
  return verdict;
}

}  // namespace

double distance(Vec2 a, Vec2 b) {
  const double x = double{a.x} - b.x;
  const double y = double{a.y} - b.y;
  return std::sqrt(x * x + y * y);
}

double angle_between(float a, float b) { return std::abs(std::remainder(double{a} - b, 360.0)); }

DeepestOverlap deepest_overlap(const Runner& runner) {
  const std::vector<Overlap> overlaps = runner.world().overlaps();
  const auto deepest = std::min_element(
      overlaps.begin(), overlaps.end(),
      [](const auto& a, const auto& b) { return a.separation.distance < b.separation.distance; });
  if (deepest == overlaps.end()) return {0, runner.step_index(), {}};
  return {deepest->separation.depth(),
          runner.step_index(),
          {runner.name(deepest->a), runner.name(deepest->b)}};
}

Judge::Judge(std::span<const Expectation> expectations)
    : expectations_(expectations), events_(expectations) {
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    if (std::holds_alternative<ExpectMaxOverlap>(expectations[i].check)) watches_.push_back({i});
  }
}

void Judge::observe(const Runner& runner) {
  const int step = runner.step_index();
  if (step > 0) events_.add(runner);
  std::optional<DeepestOverlap> now;
  for (OverlapWatch& watch : watches_) {
    const Expectation& expectation = expectations_[watch.index];
    if (step < first_step(expectation) || step > expectation.step) continue;
    if (!now) now = deepest_overlap(runner);
    if (now->depth > watch.deepest.depth) watch.deepest = *now;
    if (!watch.first_over &&
        now->depth > std::get<ExpectMaxOverlap>(expectation.check).max_overlap) {
      watch.first_over = now;
    }
  }
}

Verdict Judge::verdict(std::size_t index, const Runner& runner) const {
  const Expectation& expectation = expectations_[index];
  if (const auto* body = std::get_if<ExpectBody>(&expectation.check))
    return measured(expectation, *body, runner);
  if (const auto* pair = std::get_if<ExpectPair>(&expectation.check))
    return measured(expectation, *pair, runner);
  if (const auto* event = std::get_if<ExpectEvent>(&expectation.check)) {
    return counted(expectation, events_.count(*event), runner.step_index());
  }
  return overlap_verdict(index, runner);
}

Verdict Judge::overlap_verdict(std::size_t index, const Runner& runner) const {
  const OverlapWatch& watch =
      *std::partition_point(watches_.begin(), watches_.end(),
                            [&](const OverlapWatch& other) { return other.index < index; });
  Expectation observed = expectations_[index];
  float& limit = std::get<ExpectMaxOverlap>(observed.check).max_overlap;
  const DeepestOverlap& shown = watch.first_over ? *watch.first_over : watch.deepest;
  Verdict verdict{!watch.first_over, runner.step_index(), shown.bodies};
  verdict.expected = fmt::format("no overlap above {} in steps {} to {}", limit,
                                 first_step(observed), observed.step);
  verdict.actual = "no overlap";
  if (!shown.bodies.empty()) {
    verdict.step = shown.step;
    verdict.actual = words(ExpectPair{shown.bodies[0], shown.bodies[1], shown.depth});
  }
  if (watch.deepest.step != shown.step) {
    verdict.actual +=
        fmt::format("; the deepest is {} at step {}", watch.deepest.depth, watch.deepest.step);
  }
  limit = watch.deepest.depth;
  verdict.observed = std::move(observed);
  return verdict;
}

}  // namespace shove::scene
