#include "testing/suite.hpp"

#include <algorithm>
#include <utility>

#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "debug/script_text.hpp"
#include "document/file_stamp.hpp"
#include "storage/original.hpp"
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
    for (std::size_t index = 0; index < report.verdicts.size(); ++index) {
      const scene::Verdict& verdict = report.verdicts[index];
      if (!verdict.passed)
        test.entries.push_back({index, summary(scene.expect[index]), verdict,
                                can_accept(scene.expect[index], verdict)});
    }
    if (test.entries.empty()) return;
    test.step = test.entries.front().verdict.step;
    test.bodies = test.entries.front().verdict.bodies;
    std::ranges::stable_sort(test.entries, std::greater(),
                             [](const SuiteEntry& entry) { return entry.verdict.error; });
    test.rank = test.entries.front().verdict.error;
    test.replays = !report.divergence;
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

std::vector<const SuiteCase*> Suite::failing() const {
  std::vector<const SuiteCase*> found;
  for (const SuiteCase& test : cases_) {
    if (test.state == SuiteCase::State::failed) found.push_back(&test);
  }
  std::ranges::stable_sort(found, std::greater(), &SuiteCase::rank);
  return found;
}

SuiteCase* Suite::case_of(const std::string& path) {
  const auto found = std::ranges::find(cases_, path, &SuiteCase::path);
  return found == cases_.end() ? nullptr : &*found;
}

std::size_t Suite::accept(std::span<const Acceptance> acceptances) {
  for (const Acceptance& acceptance : acceptances) {
    const SuiteCase* test = case_of(acceptance.path);
    if (!test || test->stamp != stamp_of(test->path))
      throw Error(acceptance.path + " has changed since it was checked. Nothing was accepted.");
  }
  std::size_t accepted = 0;
  for (const Acceptance& acceptance : acceptances) {
    SuiteCase& test = *case_of(acceptance.path);
    const auto is_taken = [&](const SuiteEntry& entry) {
      return entry.acceptable && acceptance.index.value_or(entry.index) == entry.index;
    };
    if (std::ranges::none_of(test.entries, is_taken)) continue;
    Replaced replaced{test, scene::read_file(test.path)};
    scene::Scene scene = scene::load(test.path);
    for (const SuiteEntry& entry : test.entries) {
      if (is_taken(entry)) scene.expect.at(entry.index) = *entry.verdict.observed;
    }
    const auto save = [&] { scene::save(scene, test.path); };
    // Comments and earlier parts must outlast the editor's own way back.
    if (scene::is_compact_file(test.path) || is_commented(test.path)) {
      keeping_original(test.path, save);
    } else {
      save();
    }
    replaced.new_bytes = scene::read_file(test.path);
    if (accepted == 0) history_.emplace_back();
    history_.back().push_back(std::move(replaced));
    accepted += std::erase_if(test.entries, is_taken);
    test.stamp = stamp_of(test.path);
    if (test.entries.empty() && test.replays) test.state = SuiteCase::State::passed;
  }
  return accepted;
}

std::vector<std::string> Suite::last_accepted() const {
  std::vector<std::string> paths;
  for (const Replaced& replaced : history_.back()) paths.push_back(replaced.test.path);
  return paths;
}

void Suite::take_back() {
  std::string changed;
  for (Replaced& replaced : history_.back()) {
    const std::string& path = replaced.test.path;
    const std::string bytes = stamp_of(path).empty() ? "" : scene::read_file(path);
    if (bytes != replaced.new_bytes && bytes != replaced.old_bytes) {
      changed = path;
      continue;
    }
    scene::write_file(path, replaced.old_bytes);
    replaced.test.stamp = stamp_of(path);
    if (SuiteCase* test = case_of(path); test && test->state != SuiteCase::State::waiting)
      *test = replaced.test;
  }
  history_.pop_back();
  if (!changed.empty())
    throw Error(changed + " has changed since it was accepted, and is left as it is.");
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
