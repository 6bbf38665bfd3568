#include "chosen_scenes.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <shove/scene/file.hpp>

namespace shove::cli {
namespace {

/// Of UTF-8 text, each with its bytes.
std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  for (const char byte : text) {
    if (characters.empty() || (byte & 0xC0) != 0x80) characters.emplace_back();
    characters.back() += byte;
  }
  return characters;
}

/// Not by fnmatch, which Windows lacks. Taking each run between stars at its first place is enough,
/// since nothing is anchored.
bool contains_pattern(std::string_view text, std::string_view pattern) {
  const auto fits = [](const std::string& character, const std::string& wanted) {
    return wanted == "?" || wanted == character;
  };
  const std::vector<std::string> characters = characters_of(text);
  for (auto rest = characters.begin(); !pattern.empty();) {
    const std::string_view run = pattern.substr(0, pattern.find('*'));
    const std::vector<std::string> wanted = characters_of(run);
    rest = std::search(rest, characters.end(), wanted.begin(), wanted.end(), fits);
    if (rest == characters.end() && !run.empty()) return false;
    rest += std::ssize(wanted);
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
    if (found.empty()) throw Error(path + ": there are no .json or .shove files in this folder");
    for (const std::filesystem::path& file : found) {
      if (matches(file.generic_string(), options.filters) &&
          seen.insert(file.lexically_normal()).second) {
        chosen.push_back(file.generic_string());
      }
    }
  }
  if (chosen.empty())
    throw Error(fmt::format("no scene matches --filter {}", options.filters.front()));
  return chosen;
}

}  // namespace shove::cli
