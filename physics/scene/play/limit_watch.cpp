#include "play/limit_watch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <shove/scene/edit.hpp>
#include <shove/scene/reach.hpp>
#include <shove/scene/text.hpp>

#include "format/names.hpp"
#include "play/judge.hpp"

namespace shove::scene {
namespace {

constexpr float no_measure = std::numeric_limits<float>::infinity();

/// Null where the limit is 0: for a box and for a reach.
template <class Owner>
auto* limit_in(Owner& expectation) {
  decltype(&expectation.within) limit = nullptr;
  if (auto* overlap = std::get_if<ExpectMaxOverlap>(&expectation.check))
    limit = &overlap->max_overlap;
  if (auto* speed = std::get_if<ExpectMaxSpeed>(&expectation.check)) limit = &speed->max_speed;
  if (auto* apart = std::get_if<ExpectMaxDistance>(&expectation.check))
    limit = &apart->max_distance;
  return limit;
}

float limit_of(const Expectation& expectation) {
  return limit_in(expectation) != nullptr ? *limit_in(expectation) : 0;
}

/// Empty if it holds.
std::string reach_failure(const ExpectReach& expected, const Runner& runner) {
  const World& world = runner.world();
  const BodyId body = runner.find(expected.body);
  if (!world.body(body).enabled) return expected.body + " is switched off";
  if (!expected.reaches.empty()) {
    const BodyId goal = runner.find(expected.reaches);
    if (can_reach(world, body, goal)) return "";
    return expected.body + " cannot get to touch " + expected.reaches;
  }
  const std::vector<Gap> leaks = find_reach(world, body).leaks;
  if (leaks.empty()) return "";
  return fmt::format("{} can leave the level at {}{}", expected.body, json_vector(leaks[0].point),
                     leaks.size() > 1 ? fmt::format(", and at {} more", leaks.size() - 1) : "");
}

Reading take_reading(const Expectation& expectation, const Runner& runner) {
  Reading reading{0, runner.step_index(), subjects(expectation)};
  reading.words = absence(reading.bodies, runner);
  const World& world = runner.world();
  const BodyId body = runner.find(reading.bodies.front());
  if (!reading.words.empty()) {
    reading.value = no_measure;
  } else if (const auto* box = std::get_if<ExpectInside>(&expectation.check)) {
    reading.position = world.position(body);
    reading.value = static_cast<float>(
        distance(reading.position, glm::clamp(reading.position, box->inside.min, box->inside.max)));
  } else if (std::holds_alternative<ExpectMaxSpeed>(expectation.check)) {
    reading.value = static_cast<float>(distance(world.last_motion(body).actual, {0, 0}) *
                                       world.settings().steps_per_second);
  } else if (const auto* apart = std::get_if<ExpectMaxDistance>(&expectation.check)) {
    reading.value =
        static_cast<float>(distance(world.position(body), world.position(runner.find(apart->b))));
  } else {
    reading.words = reach_failure(std::get<ExpectReach>(expectation.check), runner);
    if (!reading.words.empty()) reading.value = no_measure;
  }
  return reading;
}

std::string wanted_words(const Expectation& expectation) {
  if (const auto* box = std::get_if<ExpectInside>(&expectation.check)) {
    return fmt::format("{} inside {} to {}", box->body, json_vector(box->inside.min),
                       json_vector(box->inside.max));
  }
  if (const auto* speed = std::get_if<ExpectMaxSpeed>(&expectation.check)) {
    return speed->max_speed == 0
               ? fmt::format("{} at rest within {}", speed->body, expectation.within)
               : fmt::format("{} no faster than {}", speed->body, speed->max_speed);
  }
  if (const auto* apart = std::get_if<ExpectMaxDistance>(&expectation.check))
    return fmt::format("{} and {} at most {} apart", apart->a, apart->b, apart->max_distance);
  if (const auto* reach = std::get_if<ExpectReach>(&expectation.check))
    return reach->body +
           (reach->reaches.empty() ? " enclosed" : " able to reach " + reach->reaches);
  return fmt::format("no overlap above {}", limit_of(expectation));
}

std::string found_words(const Expectation& expectation, const Reading& reading) {
  if (!reading.words.empty()) return reading.words;
  const std::vector<std::string>& names = reading.bodies;
  if (std::holds_alternative<ExpectInside>(expectation.check)) {
    return reading.value == 0 ? names[0] + " is inside"
                              : fmt::format("{} is {} outside, at {}", names[0], reading.value,
                                            json_vector(reading.position));
  }
  if (std::holds_alternative<ExpectMaxSpeed>(expectation.check))
    return fmt::format("{} moves at {}", names[0], reading.value);
  if (std::holds_alternative<ExpectMaxDistance>(expectation.check))
    return fmt::format("{} and {} are {} apart", names[0], names[1], reading.value);
  if (std::holds_alternative<ExpectReach>(expectation.check)) return wanted_words(expectation);
  return names.empty() ? "no overlap"
                       : fmt::format("{} and {} overlap by {}", names[0], names[1], reading.value);
}

const char* superlative(const Expectation& expectation) {
  if (std::holds_alternative<ExpectMaxOverlap>(expectation.check)) return "deepest";
  return std::holds_alternative<ExpectMaxSpeed>(expectation.check) ? "fastest" : "furthest";
}

}  // namespace

Reading deepest_overlap(const Runner& runner) {
  const std::vector<Overlap> overlaps = runner.world().overlaps();
  const auto deepest = std::min_element(
      overlaps.begin(), overlaps.end(),
      [](const auto& a, const auto& b) { return a.separation.distance < b.separation.distance; });
  if (deepest == overlaps.end()) return {0, runner.step_index()};
  return {deepest->separation.depth(),
          runner.step_index(),
          {runner.name(deepest->a), runner.name(deepest->b)}};
}

void LimitWatch::observe(const Runner& runner, std::optional<Reading>& overlap) {
  const Expectation& expected = *expectation_;
  const int step = runner.step_index();
  if (step < first_step(expected) || step > expected.step) return;
  if (worst_ && worst_->value == no_measure) return;
  const bool of_overlap = std::holds_alternative<ExpectMaxOverlap>(expected.check);
  if (of_overlap && !overlap) overlap = deepest_overlap(runner);
  const Reading now = of_overlap ? *overlap : take_reading(expected, runner);
  if (const auto* box = std::get_if<ExpectInside>(&expected.check)) {
    if (!worst_) passed_through_ = box->inside;
    passed_through_ = {glm::min(passed_through_.min, now.position),
                       glm::max(passed_through_.max, now.position)};
  }
  if (!worst_ || now.value > worst_->value) worst_ = now;
  if (!first_over_ && now.value > limit_of(expected) + (of_overlap ? 0 : expected.within))
    first_over_ = now;
}

Verdict LimitWatch::verdict(int step) const {
  const Expectation& expected = *expectation_;
  Verdict verdict{!first_over_, step, subjects(expected), wanted_words(expected)};
  if (first_step(expected) < expected.step ||
      std::holds_alternative<ExpectMaxOverlap>(expected.check))
    verdict.expected += fmt::format(" in steps {} to {}", first_step(expected), expected.step);
  if (!worst_) return verdict;
  const Reading& shown = first_over_ ? *first_over_ : *worst_;
  verdict.bodies = shown.bodies;
  verdict.actual = found_words(expected, shown);
  if (shown.value > 0) verdict.step = shown.step;
  if (worst_->step != shown.step) {
    verdict.actual += worst_->value == no_measure
                          ? fmt::format("; at step {}, {}", worst_->step, worst_->words)
                          : fmt::format("; the {} is {} at step {}", superlative(expected),
                                        worst_->value, worst_->step);
  }
  if (first_over_) verdict.error = worst_->value - limit_of(expected);
  if (worst_->value == no_measure || std::holds_alternative<ExpectReach>(expected.check))
    return verdict;
  Expectation& observed = verdict.observed.emplace(expected);
  if (float* limit = limit_in(observed)) *limit = worst_->value;
  if (auto* box = std::get_if<ExpectInside>(&observed.check)) box->inside = passed_through_;
  return verdict;
}

}  // namespace shove::scene
