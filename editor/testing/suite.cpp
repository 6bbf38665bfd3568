#include "testing/suite.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "timeline/deadline.hpp"

namespace shove::editor {
namespace {

/// Results come in batches of this length, and of at most this many cases.
constexpr double batch_seconds = 0.1;
constexpr std::size_t batch_cases = 64;

void judge(SuiteCase& test, const scene::Progress& progress) {
  test.state = SuiteCase::State::unreadable;
  try {
    const scene::Scene scene = scene::load(test.path);
    test.state = SuiteCase::State::failed;
    const scene::Report report = scene::check(scene, progress);
    if (report.passed()) test.state = SuiteCase::State::passed;
    test.failures = report.failures();
    test.step = report.divergence.value_or(0);
    for (const scene::Verdict& verdict : report.verdicts) {
      if (verdict.passed) continue;
      test.step = verdict.step;
      test.bodies = verdict.bodies;
      break;
    }
  } catch (const Error& error) {
    test.failures = error.what();
  }
}

}  // namespace

void Suite::run(const std::string& folder) {
  std::vector<SuiteCase> cases;
  for (const std::filesystem::path& path : scene::find_scenes(folder)) {
    cases.push_back({path.string(), path.lexically_relative(folder).string()});
  }
  if (cases.empty()) throw Error(folder + ": there is no .json or .shove file below it");
  folder_ = folder;
  cases_ = std::move(cases);
  run_from(0);
}

std::size_t Suite::count(SuiteCase::State state) const {
  return std::count_if(cases_.begin(), cases_.end(),
                       [&](const SuiteCase& test) { return test.state == state; });
}

void Suite::run_from(std::size_t first) {
  const auto rest = std::span(cases_).subspan(first, std::min(batch_cases, cases_.size() - first));
  if (rest.empty()) return;
  job_.start([this, first,
              batch = std::vector(rest.begin(), rest.end())](const scene::Progress& progress) {
    const Deadline deadline(batch_seconds);
    std::vector<SuiteCase> done;
    for (const SuiteCase& test : batch) {
      judge(done.emplace_back(test), progress);
      if (deadline.passed()) break;
    }
    return [this, first, done] {
      std::copy(done.begin(), done.end(), std::span(cases_).subspan(first).begin());
      run_from(first + done.size());
    };
  });
}

}  // namespace shove::editor
