#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <shove/body.hpp>

// Numbers as the editor shows and reads them, and its search.

namespace shove::editor {

/// So many significant digits, and no exponent for everyday sizes.
[[nodiscard]] std::string brief(float value, int digits = 4);
/// A part that is only rounding noise beside the other reads 0.
[[nodiscard]] std::string brief(Vec2 value);
/// The shortest text that reads back to the same bits.
[[nodiscard]] std::string exact(float value);
/// With a comma between thousands.
[[nodiscard]] std::string grouped(std::uint64_t count);
/// "1 push", "2 pushes".
[[nodiscard]] std::string counted(std::uint64_t count, const char* one, const char* many);
[[nodiscard]] std::string percent(float share);

/// Throws Error, naming `field`, unless the text is a whole number from 0 to a billion.
[[nodiscard]] int parse_count(std::string_view field, std::string_view text);
/// Throws Error, naming `field`, unless the text comes to one finite number. Both take arithmetic.
[[nodiscard]] float parse_number(std::string_view field, std::string_view text);
/// The numbers of the layers, from 1: "1, 3-5", "all" or "none".
[[nodiscard]] std::string layer_list(std::uint32_t layers);
/// Ignores the case of ASCII letters. An empty filter matches everything.
[[nodiscard]] bool matches(std::string_view text, std::string_view filter);
/// Likewise, of whole texts.
[[nodiscard]] bool same_words(std::string_view a, std::string_view b);

}  // namespace shove::editor
