#include "import/rules.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "model/names.hpp"

namespace shove::scene::maps {
namespace {

std::vector<TileUse> count_uses(const Layer& layer) {
  std::vector<TileUse> uses;
  std::unordered_map<const Tile*, std::size_t> places;
  const auto use_of = [&](const PlacedTile& tile) -> TileUse* {
    if (tile.tile == nullptr) return nullptr;
    const auto [place, is_new] = places.emplace(tile.tile, uses.size());
    return is_new ? &uses.emplace_back(TileUse{tile.tile, tile.id}) : &uses[place->second];
  };
  for (const LayerPart& part : layer.parts) {
    std::uint32_t last_gid = 0;
    TileUse* use = nullptr;
    const auto count = [&](Cell /*cell*/, std::uint32_t gid) {
      if (std::exchange(last_gid, gid) != gid) use = use_of(part.table->look_up(gid));
      if (use != nullptr) ++use->cells;
    };
    for (const Chunk& chunk : part.chunks) {
      for (int row = 0; row < chunk.height; ++row) for_each_cell(chunk, row, count);
    }
    for (const Object& object : part.objects) {
      use = use_of(object.tile);
      if (use != nullptr) ++use->cells;
    }
  }
  return uses;
}

std::vector<bool> mark_layers(const Map& map, const MapOptions& options) {
  std::vector<Spellings> names;
  names.reserve(map.layers.size());
  for (const Layer& layer : map.layers) names.push_back({std::string(layer.name)});
  std::vector<bool> marked = pick_by_name(options.layers, names, "layer", *map.source);
  for (std::size_t i = 0; i < marked.size(); ++i) {
    const Layer& layer = map.layers[i];
    const bool by_itself =
        layer.properties.solid == true || (means_solid(layer.name) && !layer.by_rules);
    if ((options.layers.empty() && by_itself) || (layer.group && marked[*layer.group]))
      marked[i] = true;
  }
  return marked;
}

void mark_values(Map& map, const MapOptions& options) {
  std::vector<Tile*> values;
  std::vector<Spellings> names;
  for (const Layer& layer : map.layers) {
    if (layer.values == nullptr) continue;
    std::vector<std::uint32_t> ids;
    ids.reserve(layer.values->tiles.size());
    for (const auto& entry : layer.values->tiles) ids.push_back(entry.first);
    std::ranges::sort(ids);
    for (const std::uint32_t id : ids) {
      Tile& value = *values.emplace_back(&layer.values->tiles.at(id));
      Spellings& spellings = names.emplace_back(Spellings{name_of_value(layer, value, id)});
      const std::string number = std::to_string(id);
      for (const std::string_view word : {value.type, value.group, std::string_view(number)}) {
        if (word.empty()) continue;
        spellings.emplace_back(word);
        spellings.push_back(fmt::format("{}/{}", layer.name, word));
      }
    }
  }
  const std::vector<bool> picked =
      pick_by_name(options.values, names, "IntGrid value", *map.source);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i]->properties.solid = options.values.empty() ? means_solid(values[i]->type) : picked[i];
}

/// Where a layer's tiles say which of them are solid, its mark does not speak for the others.
bool tiles_decide(const Layer& layer, const LayerRule& rule, const MapOptions& options) {
  if (layer.values != nullptr) {
    return !options.values.empty() ||
           std::ranges::any_of(layer.values->tiles, [](const auto& value) {
             return value.second.properties.solid == true;
           });
  }
  return !options.properties.empty() && layer.kind == MapLayer::Kind::tiles &&
         layer.properties.solid != true && std::ranges::any_of(rule.uses, [](const TileUse& use) {
           return use.tile->properties.solid == true;
         });
}

}  // namespace

std::vector<LayerRule> apply_options(Map& map, const MapOptions& options) {
  const std::vector<bool> marked = mark_layers(map, options);
  mark_values(map, options);
  std::vector<LayerRule> rules(map.layers.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const Layer& layer = map.layers[i];
    LayerRule& rule = rules[i];
    // LDtk's entities are not drawn to be walls, so naming one is what makes it solid.
    const bool by_name =
        map.from_ldtk && layer.kind == MapLayer::Kind::objects && !options.objects.empty();
    rule.marked = marked[i];
    rule.is_read = options.layers.empty() || rule.marked || by_name;
    rule.uses = count_uses(layer);
    rule.all_solid = by_name || (rule.marked && !tiles_decide(layer, rule, options));
  }
  return rules;
}

std::string name_of_value(const Layer& layer, const Tile& value, std::uint32_t id) {
  return value.type.empty() ? fmt::format("{}/{}", layer.name, id) : std::string(value.type);
}

}  // namespace shove::scene::maps
