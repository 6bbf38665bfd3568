#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shove/math.hpp>
#include <shove/scene/text.hpp>

#include "json/value.hpp"

// Typed values out of JSON, as people spell them. Each function throws Misread.

namespace shove::scene::json {

class Misread : public Error {
 public:
  Misread(const Value& at, const std::string& cause) : Error(cause), value(&at) {}
  const Value* value;  ///< Points into the tree that was being read.
};

/// Such as `bodies[2].shape.radius`; empty for the root.
[[nodiscard]] std::string path_to(const Value& root, const Value& value);
[[nodiscard]] bool holds(const Value& root, const Value& value);
/// "FILE:LINE: PATH: CAUSE", for a fault in the tree under `root`.
[[nodiscard]] std::string describe(const Misread& fault, const Value& root, std::string_view file);
/// Throws "expected ..., found ...".
[[noreturn]] void refuse(const Value& value, std::string_view expected);

/// Letter case, spaces, hyphens and underscores do not count.
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);

/// Refuses all but an object whose fields are among `known`, each at most once.
void allow_fields(const Value& object, std::span<const std::string_view> known);
void allow_fields(const Value& object, std::initializer_list<std::string_view> known);
/// Null if the object has no such field.
[[nodiscard]] const Value* find(const Value& object, std::string_view name);
/// Null too if the field is null.
[[nodiscard]] const Value* find_set(const Value& object, std::string_view name);
[[nodiscard]] const Value& require(const Value& object, std::string_view name);

[[nodiscard]] const std::vector<Value>& as_list(const Value& value);
[[nodiscard]] const std::string& as_text(const Value& value);
[[nodiscard]] bool as_bool(const Value& value);
/// Finite.
[[nodiscard]] float as_float(const Value& value);
/// At most max_magnitude either way.
[[nodiscard]] double as_double(const Value& value);
[[nodiscard]] int as_int(const Value& value);
[[nodiscard]] std::uint64_t as_unsigned(const Value& value, std::uint64_t max = UINT64_MAX);
/// From one to sixteen hexadecimal digits in quotes.
[[nodiscard]] std::uint64_t as_hash(const Value& value);
[[nodiscard]] Vec2 as_vector(const Value& value);
/// The index of the keyword in `choices`.
[[nodiscard]] std::size_t as_choice(const Value& value, std::span<const std::string_view> choices);

}  // namespace shove::scene::json
