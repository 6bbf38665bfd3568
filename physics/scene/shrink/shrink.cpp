#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include <shove/error.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/shrink.hpp>

#include "format/tracks.hpp"
#include "shrink/by_halves.hpp"
#include "shrink/edits.hpp"
#include "shrink/failure.hpp"
#include "shrink/involvement.hpp"
#include "shrink/steering.hpp"

namespace shove::scene {
namespace {

/// With no more bodies than this, a test is small enough for its causes to be left alone.
constexpr std::size_t few_bodies = 19;
constexpr int most_runs_of_velocity = 8;

constexpr const char* unsure =
    "Shrinking changed what leads to this failure. The test fails as the original does, but the "
    "expected value may not be right for it: check that it passes once the fault is mended.";

/// Whether it should hold of any scene, as a limit on overlap should. Other values were right for
/// one run only.
bool holds_of_any_scene(const Expectation& expectation) {
  const auto* pair = std::get_if<ExpectPair>(&expectation.check);
  return std::holds_alternative<ExpectMaxOverlap>(expectation.check) ||
         (pair != nullptr && pair->depth == 0);
}

float rounded(float value, double scale) {
  // Adding zero turns -0 into 0.
  return static_cast<float>(std::round(value * scale) / scale) + 0.0F;
}

class Shrinker {
 public:
  Shrinker(Scene scene, const Progress& progress, const BodyCount& count)
      : best_(std::move(scene)), progress_(progress), count_(count) {}

  Scene run(Causes causes) {
    const std::optional<Failure> failure = find_failure(best_, [this] { return go_on(); });
    if (!failure) return best_;
    original_ = *failure;
    const bool pinned = !holds_of_any_scene(best_.expect.front());
    keeps_causes_ = pinned && causes == Causes::keep;
    adopt(best_, *failure);
    drop_script_after_failure();
    if (Scene gathered = with_steering_gathered(best_);
        gathered.script.size() < best_.script.size())
      attempt(std::move(gathered));
    drop_at_once(&Involvement::out_of_the_way);

    const int sure_gains = gains_;
    const auto is_large = [&] { return body_names(best_).size() > few_bodies; };
    if (keeps_causes_ && is_large()) drop_at_once(&Involvement::unconnected);
    if (keeps_causes_ && is_large()) drop_bodies();
    keeps_causes_ = keeps_causes_ && !is_large();
    if (!keeps_causes_) simplify();
    if (count_samples(tracks_of(best_).steering) <= most_scripted_velocities)
      best_ = with_steering_scripted(std::move(best_));
    if (!keeps_causes_) simplify();
    if (pinned && gains_ != sure_gains) best_.caveat = unsure;
    return best_;
  }

 private:
  void simplify() {
    for (int before = -1; before != gains_ && !stopped_;) {
      before = gains_;
      drop_state();
      cut_leading_steps();
      drop_script_after_failure();
      drop_at_once(&Involvement::unconnected);
      drop_bodies();
      drop_pairs();
      steady_velocities();
      if (best_.tracks.data) continue;
      drop_script_entries();
      // Rounding last, so that no run is spent on the numbers of a body that can go.
      if (before == gains_) round_numbers();
    }
  }

  bool go_on() {
    stopped_ = stopped_ || (progress_ && !progress_(share_after(tries_)));
    return !stopped_;
  }

  /// Also moves the expectation up to the step from which it is bound to fail, if causes may go.
  void adopt(Scene scene, const Failure& failure) {
    best_ = std::move(scene);
    if (!keeps_causes_) best_.expect.front().step = failure.step;
    last_held_ = failure.last_held.value_or(0);
    ++gains_;
    if (count_) count_(body_names(best_).size());
  }

  bool attempt(Scene candidate) {
    ++tries_;
    if (candidate.expect.empty()) return false;
    try {
      const std::optional<Failure> failure = find_failure(candidate, [this] { return go_on(); });
      if (!failure || !same_reason(original_, *failure)) return false;
      adopt(std::move(candidate), *failure);
      return true;
    } catch (const Error&) {
      return false;  // The edit made the scene invalid, such as a size rounded to zero.
    }
  }

  static Scene stateless(Scene scene) {
    scene.state.clear();
    return scene;
  }

  void drop_state() {
    if (!best_.state.empty()) attempt(stateless(best_));
  }

  /// Without a state block the contacts start afresh, so a cut may need a run-up.
  void cut_leading_steps() {
    std::vector<int> cuts;
    for (int run_up = 0; run_up < last_held_; run_up = std::max(1, 2 * run_up)) {
      cuts.insert(cuts.begin(), last_held_ - run_up);
    }
    std::vector<Scene> latest_first;
    Runner runner(best_);
    for (const int cut : cuts) {
      while (runner.step_index() < cut && go_on()) runner.step();
      if (stopped_) return;
      latest_first.insert(latest_first.begin(), runner.capture());
    }
    for (const Scene& candidate : latest_first) {
      if (attempt(stateless(candidate))) return;
    }
    // A crowd may need its contacts, and is worth the state block.
    if ((!best_.state.empty() || best_.bodies.size() > few_bodies) && !latest_first.empty())
      attempt(latest_first.front());
  }

  void drop_script_after_failure() {
    Scene candidate = best_;
    const int end = best_.expect.front().step;
    std::erase_if(candidate.script, [&](const auto& entry) { return entry.step >= end; });
    cut_steering_after(candidate, end - 1);
    if (candidate != best_) attempt(std::move(candidate));
  }

  Involvement involvement() {
    return find_involvement(best_, original_, [this] { return go_on(); });
  }

  void drop_at_once(std::vector<std::string> Involvement::* which) {
    if (const std::vector<std::string> names = involvement().*which; !names.empty())
      attempt(without_bodies(best_, names));
  }

  void steady_velocities() {
    for (int runs = 1; runs <= most_runs_of_velocity; runs *= 2) {
      by_halves(
          steered_bodies(best_, runs), most_pieces_of_numbers, stopped_,
          [&](std::span<const std::string> piece) {
            return attempt(with_steady_velocities(best_, piece, runs, best_.expect.front().step));
          });
    }
  }

  void drop_bodies() {
    std::vector<std::string> names = involvement().all;
    // Those that come and go between two steps are in no list.
    std::unordered_set<std::string> listed(names.begin(), names.end());
    listed.insert(original_.bodies.begin(), original_.bodies.end());
    for (std::string& name : body_names(best_)) {
      if (!listed.contains(name)) names.push_back(std::move(name));
    }
    by_halves(
        std::move(names), most_pieces_of_bodies, stopped_,
        [&](std::span<const std::string> piece) { return attempt(without_bodies(best_, piece)); });
  }

  void drop_pairs() {
    by_halves(best_.pairs, most_pieces_of_script, stopped_,
              [&](std::span<const Pair> piece) { return attempt(without_pairs(best_, piece)); });
  }

  void drop_script_entries() {
    const std::vector<ScriptEntry> script = best_.script;
    std::vector<std::size_t> indices(script.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<bool> dropped(script.size());
    by_halves(std::move(indices), most_pieces_of_script, stopped_,
              [&](std::span<const std::size_t> piece) {
                for (const std::size_t index : piece) dropped[index] = true;
                Scene candidate = best_;
                candidate.script.clear();
                for (std::size_t i = 0; i < script.size(); ++i) {
                  if (!dropped[i]) candidate.script.push_back(script[i]);
                }
                if (attempt(std::move(candidate))) return true;
                for (const std::size_t index : piece) dropped[index] = false;
                return false;
              });
  }

  void round_numbers() {
    if (!best_.state.empty()) return;  // A state block fits only the exact bodies.
    for (const double scale : {1.0, 10.0, 100.0, 1000.0}) {
      const std::vector<float*> numbers = numbers_in(best_);
      std::vector<std::size_t> long_ones;
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (rounded(*numbers[i], scale) != *numbers[i]) long_ones.push_back(i);
      }
      by_halves(std::move(long_ones), most_pieces_of_numbers, stopped_,
                [&](std::span<const std::size_t> piece) {
                  Scene candidate = best_;
                  const std::vector<float*> copies = numbers_in(candidate);
                  if (copies.size() != numbers.size())
                    return false;  // The indices are out of date.
                  for (const std::size_t index : piece)
                    *copies[index] = rounded(*copies[index], scale);
                  return attempt(std::move(candidate));
                });
    }
  }

  Scene best_;
  const Progress& progress_;
  const BodyCount& count_;
  Failure original_;
  int last_held_ = 0;
  int tries_ = 0;
  int gains_ = 0;
  bool keeps_causes_ = false;
  bool stopped_ = false;
};

}  // namespace

Scene shrink(const Scene& scene, Causes causes, const Progress& progress, const BodyCount& count) {
  Scene start = scene;
  forget_outcome(start);
  start.marks.clear();
  if (start.caveat != unsure) start.caveat.clear();
  std::erase_if(start.script, [](const ScriptEntry& entry) {
    return std::holds_alternative<Query>(entry.action);
  });
  bool stopped = false;
  const Report report = check(start, [&](float /*share*/) {
    stopped = progress && !progress(0);
    return !stopped;
  });
  if (stopped) return scene;
  const auto failed = std::find_if(report.verdicts.begin(), report.verdicts.end(),
                                   [](const Verdict& verdict) { return !verdict.passed; });
  if (failed == report.verdicts.end())
    throw Error("no expectation fails, so there is nothing to shrink");
  start.expect = {scene.expect[failed - report.verdicts.begin()]};
  if (!report.warning.empty()) start.state.clear();
  return Shrinker(std::move(start), progress, count).run(causes);
}

}  // namespace shove::scene
