#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "geometry/vector_math.hpp"
#include "json/reading.hpp"

// The optional members of an object in a map. Each function throws Misread.

namespace shove::scene::maps {

using json::Misread;
using json::Value;
using shove::detail::DVec2;

/// Null if it is absent or null. Refuses one that is given twice.
[[nodiscard]] const Value* member(const Value& object, std::string_view name);
[[nodiscard]] const Value& required_member(const Value& object, std::string_view name);
[[nodiscard]] std::span<const Value> list_member(const Value& object, std::string_view name);
[[nodiscard]] std::string_view text_member(const Value& object, std::string_view name);
[[nodiscard]] double number_member(const Value& object, std::string_view name, double absent = 0);
[[nodiscard]] DVec2 vector_member(const Value& object, std::string_view x, std::string_view y,
                                  DVec2 absent = {0, 0});
/// True, false, 1 or 0.
[[nodiscard]] bool flag_member(const Value& object, std::string_view name, bool absent = false);
/// The index among `choices`; 0 if it is absent or empty.
[[nodiscard]] std::size_t choice_member(const Value& object, std::string_view name,
                                        std::initializer_list<std::string_view> choices);
/// A whole number from `low` to a thousand million.
[[nodiscard]] int whole_number(const Value& value, int low);

// These two refuse nothing.

/// None unless the value is a finite number, in quotes or not. It may be null.
[[nodiscard]] std::optional<double> number_in(const Value* value);
/// None unless the text is true, false, 1 or 0.
[[nodiscard]] std::optional<bool> truth_in(std::string_view text);

}  // namespace shove::scene::maps
