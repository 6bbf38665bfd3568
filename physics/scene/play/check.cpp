#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/check.hpp>
#include <shove/scene/edit.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/text.hpp>

#include "format/tracks.hpp"
#include "play/judge.hpp"

namespace shove::scene {

bool Report::passed() const {
  return checked_anything && !divergence &&
         std::all_of(verdicts.begin(), verdicts.end(),
                     [](const Verdict& each) { return each.passed; });
}

std::string Report::failures() const {
  std::string text;
  if (!checked_anything && verdicts.empty())
    text = "nothing was checked: a test needs expectations or hashes\n";
  if (divergence) {
    text += fmt::format("step {}: the replay first differs from the recording here\n", *divergence);
  }
  for (const Verdict& verdict : verdicts) {
    if (verdict.passed) continue;
    text += fmt::format("step {}: expected {}; actual: {}\n", verdict.step, verdict.expected,
                        verdict.actual);
  }
  if (text.empty() && !passed()) text = "the check was stopped\n";
  return text;
}

Report check(const Scene& scene, const Progress& progress) {
  return check_observed(scene, progress, [](const Runner&) {});
}

Report check_observed(const Scene& scene, const Progress& progress,
                      const std::function<void(const Runner&)>& observe) {
  // Expectations are of this release's own run, which keyframes would put back.
  Scene own = scene;
  edit_tracks(own, [](Tracks::Data& tracks) { tracks.keyframes.clear(); });
  Runner runner(std::move(own));
  Judge judge(scene.expect);
  Report report;
  report.warning = runner.warning();
  std::vector<std::pair<int, std::size_t>> due;
  for (const Expectation& expectation : scene.expect) {
    due.emplace_back(expectation.step, due.size());
    report.verdicts.push_back(
        {false, expectation.step, {}, "to reach this step", "the check was stopped"});
  }
  std::sort(due.begin(), due.end());
  const int last =
      std::max(due.empty() ? 0 : due.back().first, static_cast<int>(scene.hashes.size()) - 1);

  for (auto next = due.begin();; runner.step()) {
    const int step = runner.step_index();
    judge.observe(runner);
    observe(runner);
    for (; next != due.end() && next->first == step; ++next) {
      Verdict& verdict = report.verdicts[next->second];
      verdict = judge.verdict(next->second, runner);
      verdict.expected = printable(verdict.expected);
      verdict.actual = printable(verdict.actual);
    }
    report.divergence = runner.divergence();
    if (step == last) break;
    if (progress && !progress(static_cast<float>(step) / static_cast<float>(last))) return report;
  }
  report.checked_anything = !scene.expect.empty() || !scene.hashes.empty();
  return report;
}

bool is_limit(const Expectation& expectation) {
  const auto* event = std::get_if<ExpectEvent>(&expectation.check);
  return has_range(expectation) || (event != nullptr && event->at_least);
}

bool can_accept(const Expectation& expectation, const Verdict& verdict) {
  return !verdict.passed && verdict.observed && !is_limit(expectation);
}

}  // namespace shove::scene
