#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/core.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "commands.hpp"
#include "editor_command.hpp"
#include "junit.hpp"
#include "terminal.hpp"
#include "update.hpp"

namespace shove::cli {
namespace {

/// Not by fnmatch, which Windows lacks. Taking each run between stars at its first place is enough,
/// since nothing is anchored.
bool contains_pattern(std::string_view text, std::string_view pattern) {
  const auto fits = [](char letter, char wanted) { return wanted == '?' || wanted == letter; };
  while (!pattern.empty()) {
    const std::string_view run = pattern.substr(0, pattern.find('*'));
    const auto found = std::search(text.begin(), text.end(), run.begin(), run.end(), fits);
    if (found == text.end() && !run.empty()) return false;
    text.remove_prefix(found - text.begin() + run.size());
    pattern.remove_prefix(std::min(run.size() + 1, pattern.size()));
  }
  return true;
}

bool matches(const std::string& path, const std::vector<std::string>& filters) {
  return filters.empty() ||
         std::any_of(filters.begin(), filters.end(),
                     [&](const std::string& filter) { return contains_pattern(path, filter); });
}

/// Testing nothing is refused, so that a mistyped path or filter cannot pass.
std::vector<std::string> chosen_scenes(const TestOptions& options) {
  std::vector<std::string> chosen;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : options.paths) {
    const std::vector<std::filesystem::path> found = scene::find_scenes(path);
    if (found.empty()) throw Error(path + ": there are no .json files in this folder");
    for (const std::filesystem::path& file : found) {
      if (matches(file.string(), options.filters) && seen.insert(file.lexically_normal()).second) {
        chosen.push_back(file.string());
      }
    }
  }
  if (chosen.empty())
    throw Error(fmt::format("no scene matches --filter {}", options.filters.front()));
  return chosen;
}

std::string failure_details(const std::string& path, const scene::Scene& scene,
                            const scene::Report& report) {
  std::string text;
  if (!report.checked_anything) text = report.failures();
  if (report.divergence) {
    text +=
        fmt::format("step {}: the replay first differs from the recording here\n  {}\n",
                    *report.divergence, editor_command(path, scene, {.step = *report.divergence}));
  }
  for (const scene::Verdict& verdict : report.verdicts) {
    if (verdict.passed) continue;
    text += fmt::format("step {}: expected {}\n  actual: {}\n  {}\n", verdict.step,
                        verdict.expected, verdict.actual, editor_command(path, scene, verdict));
  }
  return text;
}

TestResult test_one(const std::string& path, bool updating, ProgressLine& line,
                    const scene::Progress& progress) {
  try {
    scene::Scene scene = scene::load(path);
    scene::Report report = check(scene, progress);
    if (!report.warning.empty()) {
      line.erase();
      complain(path + ": warning: " + report.warning);
    }
    if (updating && report.checked_anything && !report.passed()) {
      line.erase();
      if (update(path, scene, report)) report = check(scene, progress);
    }
    if (report.passed()) return {path};
    return {path, Outcome::failed, failure_details(path, scene, report)};
  } catch (const Error& error) {
    return {path, Outcome::unreadable, error.what()};
  }
}

void print(const TestResult& result) {
  if (result.outcome == Outcome::unreadable) return complain(result.details);
  std::string text = "FAILED " + result.path + "\n";
  for (const char c : result.details) text.append(text.back() == '\n' ? "  " : "").push_back(c);
  fmt::print("{}", text);
}

}  // namespace

int test(const TestOptions& options) {
  const std::vector<std::string> paths = chosen_scenes(options);
  defer_interrupts();
  ProgressLine line("testing");
  std::vector<TestResult> results;
  const auto progress = [&](float share) {
    return line.show((static_cast<float>(results.size()) + share) /
                     static_cast<float>(paths.size()));
  };
  std::size_t failed = 0;
  int status = exit_success;
  for (const std::string& path : paths) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result = test_one(path, options.update, line, progress);
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (interrupted()) return exit_interrupted;
    if (result.outcome != Outcome::passed) {
      line.erase();
      print(result);
      ++failed;
      status = std::max(status, result.outcome == Outcome::failed ? exit_failed : exit_bad_input);
    }
    results.push_back(std::move(result));
  }
  line.erase();
  fmt::print("{} passed, {} failed\n", results.size() - failed, failed);
  if (!options.junit.empty()) scene::write_file(options.junit, junit_xml(results));
  return status;
}

}  // namespace shove::cli
