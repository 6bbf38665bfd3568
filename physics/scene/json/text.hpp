#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <shove/math.hpp>

// Single values, spelled as in a scene file. The command's output uses them too.

namespace shove::scene {

/// The shortest number that reads back to the same bits.
[[nodiscard]] std::string json_number(float value);
[[nodiscard]] std::string json_vector(Vec2 value);
/// In quotes and escaped. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
/// With U+FFFD for the bytes that are not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string text);
/// For one line of a message: valid UTF-8, with a blank for each tab or line end, and U+FFFD for
/// any other control character.
[[nodiscard]] std::string printable(std::string_view text);
/// With the letters A to Z in lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

}  // namespace shove::scene
