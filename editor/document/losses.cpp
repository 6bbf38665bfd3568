#include "document/losses.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "document/edits.hpp"

namespace shove::editor {
namespace {

std::set<std::pair<std::string, int>> removals_in(const scene::Scene& scene) {
  std::set<std::pair<std::string, int>> removals;
  for (const scene::ScriptEntry& entry : scene.script) {
    if (const auto* removal = std::get_if<scene::RemoveBody>(&entry.action))
      removals.emplace(removal->name, entry.step);
  }
  return removals;
}

/// The lengths of its lists and the steps of its removals, which a renaming leaves as they are.
auto census(const scene::Scene& scene) {
  std::multiset<int> steps;
  for (const auto& removal : removals_in(scene)) steps.insert(removal.second);
  return std::tuple(scene.bodies.size(), scene.script.size(), scene.expect.size(), steps);
}

std::unordered_set<std::string> bodies_removed(const scene::Scene& before,
                                               const scene::Scene& after) {
  if (census(before) == census(after)) return {};
  std::unordered_set<std::string> removed = all_names(before);
  for (const std::string& name : all_names(after)) removed.erase(name);
  const auto earlier = removals_in(before);
  for (const auto& removal : removals_in(after)) {
    if (!earlier.contains(removal)) removed.insert(removal.first);
  }
  return removed;
}

}  // namespace

std::string lost_with_bodies(const scene::Scene& before, const scene::Scene& after) {
  if (before.expect.empty() && before.script.empty()) return "";
  const std::unordered_set<std::string> removed = bodies_removed(before, after);
  if (removed.empty()) return "";
  const auto names_one = [&](const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [&](const auto& name) { return removed.contains(name); });
  };
  const auto expects = [&](const scene::Expectation& expectation) {
    return names_one(scene::subjects(expectation));
  };
  const auto changes = [&](const scene::ScriptEntry& entry) {
    return !std::holds_alternative<scene::AddBody>(entry.action) &&
           !std::holds_alternative<scene::RemoveBody>(entry.action) && names_one(bodies_of(entry));
  };
  const auto expectations =
      std::ranges::count_if(before.expect, expects) - std::ranges::count_if(after.expect, expects);
  const auto entries =
      std::ranges::count_if(before.script, changes) - std::ranges::count_if(after.script, changes);
  std::string words = expectations > 0 ? counted(expectations, "expectation", "expectations") : "";
  if (entries > 0)
    words += (words.empty() ? "" : " and ") + counted(entries, "script entry", "script entries");
  return words;
}

}  // namespace shove::editor
