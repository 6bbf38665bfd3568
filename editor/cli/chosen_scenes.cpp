#include "chosen_scenes.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <shove/scene/file.hpp>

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

}  // namespace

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

}  // namespace shove::cli
