#include <algorithm>
#include <chrono>

#include <fmt/core.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>

#include "chosen_scenes.hpp"
#include "commands.hpp"
#include "editor_command.hpp"
#include "failure_pages.hpp"
#include "junit.hpp"
#include "naming_file.hpp"
#include "outputs.hpp"
#include "terminal.hpp"
#include "update.hpp"

namespace shove::cli {
namespace {

std::string failure_details(const std::string& path, const scene::Scene& scene,
                            const scene::Report& report) {
  std::string text;
  if (!report.checked_anything) text = report.failures();
  if (report.divergence) {
    text += fmt::format("step {}: the replay first differs from the recording here\n  {}\n",
                        *report.divergence, editor_command(path, *report.divergence));
  }
  const std::vector<std::string> commands = failure_commands(path, scene, report.verdicts);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const scene::Verdict& verdict = report.verdicts[i];
    if (verdict.passed) continue;
    text += fmt::format("step {}: expected {}\n  actual: {}\n  {}\n", verdict.step,
                        verdict.expected, verdict.actual, commands[i]);
  }
  return text;
}

TestResult test_one(const std::string& path, bool updating, FailurePages& pages, ProgressLine& line,
                    const scene::Progress& progress) {
  try {
    scene::Scene scene = scene::load(path);
    const auto checked = [&] { return naming_file(path, [&] { return check(scene, progress); }); };
    scene::Report report = checked();
    if (!report.warning.empty()) {
      line.erase();
      complain(path + ": warning: " + report.warning);
    }
    if (!scene.caveat.empty()) line.erase();
    warn_of_caveat(path, scene);
    if (updating && report.checked_anything && !report.passed()) {
      line.erase();
      if (update(path, scene, report)) report = checked();
    }
    if (report.passed()) return {path};
    std::string details = naming_file(path, [&] { return failure_details(path, scene, report); });
    for (std::size_t i = 0; updating && i < scene.expect.size(); ++i) {
      if (report.verdicts[i].passed || !is_limit(scene.expect[i])) continue;
      details += "--update never loosens a limit. If the limit is wrong, change it by hand.\n";
      break;
    }
    return {path, Outcome::failed, details + pages.write(path, scene, report)};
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
  if (!options.junit.empty()) check_junit_output(options.junit);
  FailurePages pages(options.pages);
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
    TestResult result = test_one(path, options.update, pages, line, progress);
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
