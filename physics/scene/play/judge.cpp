#include "play/judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>
#include <shove/geometry.hpp>
#include <shove/scene/edit.hpp>
#include <shove/scene/text.hpp>

#include "format/names.hpp"

namespace shove::scene {
namespace {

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

/// Each `measure` turns expected values into actual ones, and returns the largest difference.
double measure(ExpectBody& values, const Runner& runner) {
  const BodyDef body = runner.world().body(runner.find(values.body));
  double error = 0;
  if (values.position)
    error = distance(std::exchange(*values.position, body.position), body.position);
  if (values.velocity)
    error =
        std::max(error, distance(std::exchange(*values.velocity, body.velocity), body.velocity));
  if (values.angle)
    error = std::max(error, angle_between(std::exchange(*values.angle, body.angle), body.angle));
  return error;
}

double measure(ExpectPair& values, const Runner& runner) {
  const Separation found =
      separation_of(runner.world(), runner.find(values.a), runner.find(values.b));
  double error = std::abs(std::exchange(values.depth, found.depth()) - found.depth());
  if (values.normal)
    error = std::max(error, distance(std::exchange(*values.normal, found.normal), found.normal));
  return error;
}

template <class Check>
Verdict measured(const Expectation& expectation, Check values, const Runner& runner) {
  Verdict verdict{false, runner.step_index(), subjects(expectation)};
  verdict.expected = fmt::format("{} within {}", words(values), expectation.within);
  verdict.actual = absence(verdict.bodies, runner);
  if (!verdict.actual.empty()) {
    verdict.error = std::numeric_limits<float>::infinity();
    return verdict;
  }
  const double error = measure(values, runner);
  verdict.passed = error <= expectation.within;
  verdict.actual = words(values);
  if (!verdict.passed) {
    verdict.error = static_cast<float>(error);
    verdict.actual += fmt::format(", off by {:.4g}", error);
  }
  verdict.observed = Expectation{expectation.step, std::move(values), expectation.within};
  return verdict;
}

Verdict counted(const Expectation& expectation, int count, int step) {
  ExpectEvent event = std::get<ExpectEvent>(expectation.check);
  const bool passed = event.at_least ? count >= event.count : count == event.count;
  Verdict verdict{passed, step, subjects(expectation), words(event)};
  verdict.actual = words(ExpectEvent{event.type, event.a, event.b, count});
  if (!passed) verdict.error = static_cast<float>(std::abs(count - event.count));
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

std::string absence(std::span<const std::string> bodies, const Runner& runner) {
  for (const std::string& name : bodies) {
    if (name == bounds_name ? !runner.world().settings().bounds : !runner.find(name))
      return name + (runner.has_broken(name) ? " has broken by this step"
                                             : " does not exist at this step");
  }
  return "";
}

Judge::Judge(std::span<const Expectation> expectations)
    : expectations_(expectations), events_(expectations) {
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    if (has_range(expectations[i])) watches_.emplace(i, expectations[i]);
  }
}

void Judge::observe(const Runner& runner) {
  if (runner.step_index() > 0) events_.add(runner);
  std::optional<Reading> overlap;
  for (auto& [index, watch] : watches_) watch.observe(runner, overlap);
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
  return watches_.at(index).verdict(runner.step_index());
}

}  // namespace shove::scene
