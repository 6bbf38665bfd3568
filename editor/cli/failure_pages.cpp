#include "failure_pages.hpp"

#include <utility>

#include <shove/scene/file.hpp>
#include <shove/scene/text.hpp>

#include "storage/shared_bug.hpp"

namespace shove::cli {
namespace {

editor::Viewpoint first_failure(const scene::Report& report) {
  std::optional<int> step = report.divergence;
  editor::Viewpoint viewpoint{.panels = {"show-expectations", "show-why"}};
  for (const scene::Verdict& verdict : report.verdicts) {
    if (verdict.passed || (step && *step <= verdict.step)) continue;
    step = verdict.step;
    viewpoint.selection = verdict.bodies;
  }
  viewpoint.step = step.value_or(0);
  return viewpoint;
}

}  // namespace

FailurePages::FailurePages(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) return;
  editor_ = editor::editor_page();
  std::error_code failure;
  create_directories(folder_, failure);
  if (failure) throw Error(folder_.string() + ": cannot make the folder: " + failure.message());
}

std::string FailurePages::write(const std::filesystem::path& path, const scene::Scene& scene,
                                const scene::Report& report) try {
  if (folder_.empty()) return "";
  // Of what is there, only a page of an earlier run is replaced.
  const auto is_free = [&](const std::filesystem::path& page) {
    std::error_code unknown;
    return names_.insert(scene::lower_case(page.filename().string())).second &&
           (!exists(page, unknown) || editor::holds_bug(page));
  };
  const std::string stem = path.stem().string();
  std::filesystem::path page = folder_ / (stem + ".html");
  for (int number = 2; !is_free(page); ++number)
    page = folder_ / (stem + '-' + std::to_string(number) + ".html");
  scene::write_file(
      page, editor::page_with(editor_, {path.filename().string(), scene, first_failure(report)}));
  return "in a browser: " + page.string() + '\n';
} catch (const Error& error) {
  return std::string("no page: ") + error.what() + '\n';
}

}  // namespace shove::cli
