#include "testing/suite.hpp"

#include <algorithm>
#include <utility>

#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "document/file_stamp.hpp"
#include "timeline/deadline.hpp"

namespace shove::editor {
namespace {

/// Results come in batches of this length, and of at most this many cases.
constexpr double batch_seconds = 0.1;
constexpr std::size_t batch_cases = 64;

void judge(SuiteCase& test, const scene::Progress& progress) {
  test.stamp = stamp_of(test.path);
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
  stop();
  for (std::size_t index = 0; index < cases_.size(); ++index) queued_.insert(index);
  start_batch();
}

void Suite::check_changed_files() {
  for (std::size_t index = 0; index < cases_.size(); ++index) {
    SuiteCase& test = cases_[index];
    if (test.state == SuiteCase::State::waiting || test.stamp == stamp_of(test.path)) continue;
    test = {test.path, test.name};
    queued_.insert(index);
  }
  if (!busy()) start_batch();
}

std::size_t Suite::count(SuiteCase::State state) const {
  return std::count_if(cases_.begin(), cases_.end(),
                       [&](const SuiteCase& test) { return test.state == state; });
}

void Suite::start_batch() {
  std::vector<std::pair<std::size_t, SuiteCase>> batch;
  for (const std::size_t index : queued_) {
    batch.emplace_back(index, cases_[index]);
    if (batch.size() == batch_cases) break;
  }
  if (batch.empty()) return;
  job_.start([this, batch](const scene::Progress& progress) {
    const Deadline deadline(batch_seconds);
    std::vector<std::pair<std::size_t, SuiteCase>> done;
    for (const auto& test : batch) {
      judge(done.emplace_back(test).second, progress);
      if (deadline.passed()) break;
    }
    return [this, done] {
      for (const auto& [index, test] : done) {
        cases_[index] = test;
        queued_.erase(index);
      }
      start_batch();
    };
  });
}

}  // namespace shove::editor
