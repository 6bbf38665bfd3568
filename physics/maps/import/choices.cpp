#include "import/choices.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

#include "model/names.hpp"

namespace shove::scene::maps {
namespace {

/// A longer name or value is prose or data, which nobody would type after a flag.
constexpr std::size_t longest_choice = 100;

bool holds_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  const std::string lowered = lower_case(name);
  return std::ranges::any_of(parts, [&](auto part) { return lowered.find(part) != lowered.npos; });
}

bool suggests_solid(std::string_view name) {
  return holds_any(name, {"collid", "collis", "solid", "block", "wall", "obstacle", "barrier",
                          "impass", "unpass", "unwalk", "nonwalk"});
}

/// None for a property that could not well say "solid".
std::optional<MapChoice> choice_of(const Property& property) {
  if (property.value == nullptr || property.value->text.empty()) return std::nullopt;
  const std::string& text = property.value->text;
  if (property.name.size() + text.size() > longest_choice) return std::nullopt;
  const std::optional<bool> truth = truth_in(text);
  const bool by_name = suggests_solid(property.name);
  if (truth == true) return MapChoice{.name = std::string(property.name), .likely = by_name};
  const bool likely = truth == false
                          ? !by_name && holds_any(property.name, {"walkable", "passable"})
                          : by_name || means_solid(text);
  if (!likely) return std::nullopt;
  return MapChoice{.name = fmt::format("{}={}", property.name, text), .likely = true};
}

void add_value_choices(const Layer& layer, const LayerRule& rule,
                       std::map<std::string, MapChoice>& choices) {
  for (const TileUse& use : rule.uses) {
    const std::string name = name_of_value(layer, *use.tile, use.id);
    MapChoice& choice =
        choices.try_emplace(name, MapChoice{name, MapChoice::Kind::value}).first->second;
    choice.cells += use.cells;
    choice.solid = choice.solid || rule.takes(*use.tile);
    choice.likely =
        suggests_solid(use.tile->type) || (use.tile->type.empty() && suggests_solid(layer.name));
  }
}

}  // namespace

std::vector<MapChoice> list_choices(const Map& map, std::span<const LayerRule> rules,
                                    const PropertySorter& properties, Report& warnings) {
  struct Cells {
    std::size_t all = 0;
    std::size_t left_out = 0;
  };
  std::unordered_map<const Tile*, Cells> by_tile;
  std::map<std::string, MapChoice> of_values;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (map.layers[i].values != nullptr) {
      add_value_choices(map.layers[i], rules[i], of_values);
      continue;
    }
    for (const TileUse& use : rules[i].uses) {
      by_tile[use.tile].all += use.cells;
      if (!rules[i].takes(*use.tile) && !map.layers[i].by_rules)
        by_tile[use.tile].left_out += use.cells;
    }
  }

  std::map<std::string, MapChoice> of_properties;
  std::map<std::string, std::size_t> left_out;
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): sums, in any order
  for (const auto& [tile, cells] : by_tile) {
    for (const Property& property : tile->properties.merged()) {
      const std::optional<MapChoice> found = choice_of(property);
      if (!found) continue;
      MapChoice& choice = of_properties.try_emplace(found->name, *found).first->second;
      choice.cells += cells.all;
      choice.solid |= properties.says_solid(property);
      choice.likely |= found->likely;
      if (found->likely && cells.left_out > 0) left_out[choice.name] += cells.left_out;
    }
  }
  for (const auto& [name, cells] : left_out) {
    warnings.note(of_properties.at(name).solid
                      ? "left out solid tiles in layers that were not chosen"
                      : "left out tiles whose property looks like collision; --property takes them",
                  fmt::format("{} ({})", excerpt(name), counted(cells, "tile", "tiles")));
  }

  std::vector<MapChoice> choices;
  for (const auto* kind : {&of_properties, &of_values}) {
    for (const auto& entry : *kind) choices.push_back(entry.second);
  }
  return choices;
}

}  // namespace shove::scene::maps
