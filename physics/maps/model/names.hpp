#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/members.hpp"

namespace shove::scene::maps {

/// All that one thing answers to. The first is the one to show.
using Spellings = std::vector<std::string>;

/// Which of the things the names pick. Letter case counts only where a thing has exactly that name.
/// Throws Misread at `root`, listing the things, for a name that picks none.
[[nodiscard]] std::vector<bool> pick_by_name(std::span<const std::string> names,
                                             std::span<const Spellings> things,
                                             std::string_view kind, const Value& root);

[[nodiscard]] bool same_but_for_case(std::string_view a, std::string_view b);

/// Whether a layer or a value of this name is solid without being asked for: `walls` and so on.
[[nodiscard]] bool means_solid(std::string_view name);

}  // namespace shove::scene::maps
