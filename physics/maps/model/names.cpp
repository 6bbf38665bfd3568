#include "model/names.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

namespace shove::scene::maps {

std::vector<bool> pick_by_name(std::span<const std::string> names,
                               std::span<const Spellings> things, std::string_view kind,
                               const Value& root) {
  std::vector<bool> picked(things.size());
  for (const std::string& name : names) {
    const auto pick = [&](auto same) {
      bool found = false;
      for (std::size_t i = 0; i < things.size(); ++i) {
        if (std::ranges::none_of(things[i], [&](const auto& own) { return same(own, name); }))
          continue;
        picked[i] = true;
        found = true;
      }
      return found;
    };
    if (pick(std::equal_to()) || pick(same_but_for_case)) continue;
    std::string known;
    for (const Spellings& thing : things) known += (known.empty() ? "" : ", ") + excerpt(thing[0]);
    throw Misread(root, fmt::format("there is no {} named {}; the map has {}", kind, excerpt(name),
                                    known.empty() ? "none" : known));
  }
  return picked;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

bool means_solid(std::string_view name) {
  return std::ranges::any_of(
      std::initializer_list{"collision", "collisions", "collider", "colliders", "wall", "walls",
                            "solid", "obstacle", "obstacles"},
      [&](const char* word) { return same_but_for_case(name, word); });
}

}  // namespace shove::scene::maps
