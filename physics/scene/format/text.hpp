#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <shove/scene/scene.hpp>

// Single values, spelled as in a scene file. The command's output uses them too.

namespace shove::scene {

/// The shortest number that reads back to the same bits.
[[nodiscard]] std::string json_number(float value);
[[nodiscard]] std::string json_vector(Vec2 value);
/// In quotes and escaped. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
/// With U+FFFD for the bytes that are not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string text);
/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

}  // namespace shove::scene
