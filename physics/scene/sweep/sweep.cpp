#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <shove/error.hpp>
#include <shove/scene/numbers.hpp>
#include <shove/scene/sweep.hpp>

#include "format/names.hpp"
#include "format/tracks.hpp"
#include "json/reading.hpp"
#include "play/judge.hpp"
#include "system/parallel.hpp"

namespace shove::scene {
namespace {

constexpr int first_gaps = 32;
constexpr int halvings = 12;
/// A positive range whose ends are further apart than this, as masses often are, goes by ratios.
constexpr float least_logarithmic_ratio = 100;
constexpr std::size_t most_paths = 4;
constexpr int most_path_points = 200;

class Sweeper {
 public:
  Sweeper(const Scene& scene, const Variation& variation)
      : scene_(scene), variation_(variation), followed_{variation.body} {
    for (const Expectation& expectation : scene.expect) {
      last_ = std::max(last_, expectation.step);
      for (const std::string& name : subjects(expectation)) {
        if (followed_.size() < most_paths && name != bounds_name &&
            std::ranges::count(followed_, name) == 0)
          followed_.push_back(name);
      }
    }
  }

  /// False if it was stopped.
  bool run(std::vector<Trial>& trials, const Progress& progress) const {
    return run_on_all_cores(
        trials.size(),
        [&](std::size_t index, const std::function<bool()>& go_on) { run(trials[index], go_on); },
        progress);
  }

 private:
  void run(Trial& trial, const std::function<bool()>& go_on) const {
    const int stride = last_ / most_path_points + 1;
    trial.paths.resize(followed_.size());
    const auto follow = [&](const Runner& runner) {
      if (runner.step_index() % stride != 0 && runner.step_index() != last_) return;
      for (std::size_t index = 0; index < followed_.size(); ++index) {
        if (const BodyId id = runner.find(followed_[index]))
          trial.paths[index].push_back(runner.world().position(id));
      }
    };
    try {
      trial.passed =
          check_observed(
              varied(scene_, variation_, trial.value), [&](float) { return go_on(); }, follow)
              .passed();
    } catch (const Error& error) {
      throw Error(fmt::format("with {}.{} at {}: {}", variation_.body, variation_.field,
                              trial.value, error.what()));
    }
  }

  const Scene& scene_;
  const Variation& variation_;
  std::vector<std::string> followed_;
  int last_ = 0;
};

std::vector<Trial> first_trials(const Variation& range, bool logarithmic) {
  std::vector<Trial> trials{{range.low}};
  for (int gap = 1; gap <= first_gaps; ++gap) {
    const double share = static_cast<double>(gap) / first_gaps;
    const auto value =
        static_cast<float>(logarithmic ? range.low * std::pow(double{range.high} / range.low, share)
                                       : std::lerp(double{range.low}, double{range.high}, share));
    if (value > trials.back().value) trials.push_back({std::min(value, range.high)});
  }
  return trials;
}

/// One midway through each change of verdict.
std::vector<Trial> trials_between(const std::vector<Trial>& trials) {
  std::vector<Trial> more;
  for (std::size_t index = 1; index < trials.size(); ++index) {
    const Trial& low = trials[index - 1];
    const Trial& high = trials[index];
    const float middle = low.value / 2 + high.value / 2;
    if (low.passed != high.passed && low.value < middle && middle < high.value)
      more.push_back({middle});
  }
  return more;
}

}  // namespace

Scene varied(Scene scene, const Variation& variation, float value) {
  Body* body = first_body_named(scene, variation.body);
  if (body == nullptr) throw Error("there is no body named " + excerpt(variation.body));
  number_named(*body, variation.field) = value;
  forget_outcome(scene);
  scene.state.clear();
  return scene;
}

Sweep sweep(const Scene& scene, const Variation& variation, const Progress& progress) {
  for (const float end : {variation.low, variation.high}) validate(varied(scene, variation, end));
  if (!(variation.low < variation.high) || !std::isfinite(variation.high))
    throw Error(
        fmt::format("a range runs from one finite number to a higher one, not from {} to {}",
                    variation.low, variation.high));
  if (scene.expect.empty()) throw Error("the scene has no expectations, so no value could pass");

  Sweep result{.logarithmic =
                   variation.low > 0 && variation.high >= least_logarithmic_ratio * variation.low};
  const Sweeper sweeper(scene, variation);
  std::vector<Trial> batch = first_trials(variation, result.logarithmic);
  // The first batch counts for half of the work.
  float done = 0;
  for (int round = 0; round <= halvings && !batch.empty(); ++round) {
    const float part = round == 0 ? 0.5F : 0.5F / halvings;
    if (!sweeper.run(batch,
                     [&](float share) { return !progress || progress(done + share * part); }))
      return {};
    done += part;
    result.trials.insert(result.trials.end(), batch.begin(), batch.end());
    std::ranges::sort(result.trials, {}, &Trial::value);
    batch = trials_between(result.trials);
  }
  bool passing = false;
  for (const Trial& trial : result.trials) {
    if (trial.passed && !passing) result.passes.push_back({trial.value, trial.value});
    if (trial.passed) result.passes.back()[1] = trial.value;
    passing = trial.passed;
  }
  return result;
}

}  // namespace shove::scene
