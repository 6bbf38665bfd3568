#pragma once

#include <string_view>
#include <vector>

#include "model/reading.hpp"

// Small values of LDtk's. Each function throws Misread.

namespace shove::scene::maps {

/// The list of `count` numbers, packed or not.
[[nodiscard]] std::vector<double> numbers_in(const Value& list, std::size_t count);
/// A member such as `"px": [8, 16]`.
[[nodiscard]] DVec2 pair_member(const Value& object, std::string_view name);
/// Two members that are whole numbers from `low`.
[[nodiscard]] DVec2 size_member(const Value& object, std::string_view x, std::string_view y,
                                int low);
/// Empty if it is absent. Refuses a name of more than a kilobyte, since names are joined and
/// copied.
[[nodiscard]] std::string_view name_member(const Value& object, std::string_view name);
/// The `fieldInstances` of a level or an entity. Their paths start from `project`.
[[nodiscard]] std::vector<Property> read_fields(const Value& owner, const Document& project);

}  // namespace shove::scene::maps
