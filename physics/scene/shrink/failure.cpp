#include "shrink/failure.hpp"

#include <algorithm>
#include <cmath>

#include <shove/scene/edit.hpp>

#include "play/judge.hpp"

namespace shove::scene {
namespace {

/// How far a wrong value may drift, as a share of its error. More shrinks further, but may trade
/// the failure for another.
constexpr double allowed_drift = 0.1;

double difference_of(float a, float b) { return std::abs(double{a} - b); }

/// A right value must stay right, and a wrong one wrong and near where it was.
template <class T>
bool alike(T expected, T original, T other, float within, double (*apart)(T, T)) {
  const double error = apart(expected, original);
  if (error <= within) return apart(expected, other) <= within;
  return apart(expected, other) > within && apart(original, other) <= allowed_drift * error;
}

template <class T>
bool alike(std::optional<T> expected, std::optional<T> original, std::optional<T> other,
           float within, double (*apart)(T, T)) {
  return !expected || alike(*expected, *original, *other, within, apart);
}

/// Unlike the count itself, this stays the same when leading steps are cut.
int surplus(const Expectation& expected, const Expectation& observed) {
  return std::get<ExpectEvent>(observed.check).count - std::get<ExpectEvent>(expected.check).count;
}

std::optional<Failure> find_overlap(const Scene& scene, const std::function<bool()>& go_on) {
  const Expectation& expected = scene.expect.front();
  const auto& limit = std::get<ExpectMaxOverlap>(expected.check);
  std::optional<int> last_held;
  for (Runner runner(scene); go_on(); runner.step()) {
    Reading now = deepest_overlap(runner);
    if (now.value <= limit.max_overlap) {
      last_held = now.step;
    } else if (now.step >= std::min(limit.from, expected.step)) {
      return Failure{expected, Expectation{now.step, ExpectMaxOverlap{now.value, limit.from}},
                     std::move(now.bodies), now.step, last_held};
    }
    if (now.step == expected.step) break;
  }
  return std::nullopt;
}

/// At the step in which the limit is passed furthest.
std::optional<Failure> find_excess(const Scene& scene, const std::function<bool()>& go_on) {
  const Expectation& expected = scene.expect.front();
  LimitWatch watch(expected);
  std::optional<Reading> no_overlap;
  for (Runner runner(scene);; runner.step()) {
    if (!go_on()) return std::nullopt;
    watch.observe(runner, no_overlap);
    if (runner.step_index() == expected.step) break;
  }
  Verdict verdict = watch.verdict(expected.step);
  if (verdict.passed) return std::nullopt;
  Failure failure{expected, std::move(verdict.observed), std::move(verdict.bodies),
                  watch.worst()->step};
  if (verdict.step > first_step(expected)) failure.last_held = verdict.step - 1;
  failure.error = verdict.error;
  failure.words = watch.worst()->words;
  return failure;
}

std::optional<Failure> find_wrong_value(const Scene& scene, const std::function<bool()>& go_on) {
  const Expectation& expected = scene.expect.front();
  const bool counts = std::holds_alternative<ExpectEvent>(expected.check);
  Judge judge(scene.expect);
  std::optional<int> last_held;
  for (Runner runner(scene); go_on(); runner.step()) {
    judge.observe(runner);
    Verdict verdict = judge.verdict(0, runner);
    const bool last = verdict.step == expected.step;
    if (verdict.passed) {
      if (last) break;
      last_held = verdict.step;
    } else if (last || (counts && surplus(expected, *verdict.observed) > 0)) {
      return Failure{expected, std::move(verdict.observed), std::move(verdict.bodies), verdict.step,
                     last_held};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Failure> find_failure(const Scene& scene, const std::function<bool()>& go_on) {
  const Expectation& expected = scene.expect.front();
  const auto find = std::holds_alternative<ExpectMaxOverlap>(expected.check) ? find_overlap
                    : has_range(expected)                                    ? find_excess
                                                                             : find_wrong_value;
  std::optional<Failure> failure = find(scene, go_on);
  if (failure) std::sort(failure->bodies.begin(), failure->bodies.end());
  return failure;
}

bool same_reason(const Failure& original, const Failure& other) {
  if (original.bodies != other.bodies || original.words != other.words ||
      original.last_held.has_value() != other.last_held.has_value()) {
    return false;
  }
  if (!original.observed || !other.observed) return !original.observed && !other.observed;
  const float within = original.expected.within;
  if (const auto* expected = std::get_if<ExpectBody>(&original.expected.check)) {
    const auto& a = std::get<ExpectBody>(original.observed->check);
    const auto& b = std::get<ExpectBody>(other.observed->check);
    return alike(expected->position, a.position, b.position, within, distance) &&
           alike(expected->velocity, a.velocity, b.velocity, within, distance) &&
           alike(expected->angle, a.angle, b.angle, within, angle_between);
  }
  if (const auto* expected = std::get_if<ExpectPair>(&original.expected.check)) {
    const auto& a = std::get<ExpectPair>(original.observed->check);
    const auto& b = std::get<ExpectPair>(other.observed->check);
    return alike(expected->depth, a.depth, b.depth, within, difference_of) &&
           alike(expected->normal, a.normal, b.normal, within, distance);
  }
  if (std::holds_alternative<ExpectEvent>(original.expected.check)) {
    return surplus(original.expected, *original.observed) ==
           surplus(other.expected, *other.observed);
  }
  return difference_of(original.error, other.error) <= allowed_drift * original.error;
}

}  // namespace shove::scene
