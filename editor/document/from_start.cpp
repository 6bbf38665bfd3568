#include "document/from_start.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "document/edits.hpp"

namespace shove::editor {
namespace {

using ChangesByName = std::unordered_map<std::string_view, const scene::SetBody*>;

ChangesByName by_name(std::span<const scene::SetBody> changes) {
  ChangesByName found;
  for (const scene::SetBody& change : changes) {
    if (!change.fields.empty()) found[change.values.name] = &change;
  }
  return found;
}

bool sets(const scene::SetBody& change, std::string_view field) {
  return std::ranges::count(change.fields, field) > 0;
}

/// False if the scene starts with no link that differs from this one only in its anchors.
bool retie_at_start(scene::Scene& scene, const scene::Pair& link) {
  for (scene::Pair& pair : scene.pairs) {
    if (std::minmax(pair.a, pair.b) != std::minmax(link.a, link.b)) continue;
    const PairRule rule = pair.a == link.a ? link.rule : link.rule.reversed();
    if (rule.collide != pair.rule.collide || rule.max_distance != pair.rule.max_distance)
      return false;
    pair.rule = rule;
    return true;
  }
  return false;
}

}  // namespace

std::vector<scene::SetBody> fit_for_start(const scene::Runner& arrived,
                                          std::span<const scene::SetBody> changes) {
  if (!arrived.scene().state.empty()) return {};
  const ChangesByName wanted = by_name(changes);
  std::vector<scene::SetBody> fit;
  for (const scene::Body& start : arrived.scene().bodies) {
    const auto found = wanted.find(start.name);
    if (found == wanted.end() || !arrived.find(start.name)) continue;
    const scene::SetBody& change = *found->second;
    const bool places = sets(change, "position") || sets(change, "angle");
    const scene::SetBody since = difference(start, arrived.body(arrived.find(start.name)));
    if ((!places || start.def.mass == infinite_mass) &&
        std::ranges::none_of(since.fields,
                             [&](const std::string& field) { return sets(change, field); }))
      fit.push_back(change);
  }
  return fit;
}

void move_to_start(scene::Scene& scene, int step, const std::vector<scene::SetBody>& changes) {
  const ChangesByName moved = by_name(changes);
  const auto resizes = [&](const std::string& name) {
    return moved.contains(name) && sets(*moved.at(name), "shape");
  };
  for (scene::ScriptEntry& entry : std::exchange(scene.script, {})) {
    auto* set = entry.step == step ? std::get_if<scene::SetBody>(&entry.action) : nullptr;
    if (const auto found = set ? moved.find(set->values.name) : moved.end(); found != moved.end()) {
      scene::SetBody rest{{set->values.name}, set->fields};
      std::erase_if(rest.fields,
                    [&](const std::string& field) { return sets(*found->second, field); });
      if (rest.fields.empty()) continue;
      apply({set->values, rest.fields}, rest.values);
      *set = std::move(rest);
    }
    if (const auto* tied = std::get_if<scene::SetPair>(&entry.action);
        tied && entry.step == step && (resizes(tied->pair.a) || resizes(tied->pair.b)) &&
        retie_at_start(scene, tied->pair))
      continue;
    scene.script.push_back(std::move(entry));
  }
  change_bodies(scene, 0, changes);
}

}  // namespace shove::editor
