#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <shove/math.hpp>

/// @file
/// Values spelled as in a scene file, and text that is safe to show.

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
/// Text in quotes, cut to a length that suits a message.
[[nodiscard]] std::string excerpt(std::string_view text);
/// If the whole text is a number, with no sign but a minus and no spaces.
[[nodiscard]] std::optional<double> double_in(std::string_view text);

/// Builds an object on one line from values that are already JSON.
class ObjectText {
 public:
  ObjectText& add(std::string_view key, std::string_view value) {
    text_.append(empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
    return *this;
  }
  [[nodiscard]] bool empty() const { return text_.size() == 1; }
  [[nodiscard]] std::string str() const { return text_ + '}'; }

 private:
  std::string text_ = "{";
};

/// A list on one line, with `spell(item)` for each item.
template <class Items, class Spell>
[[nodiscard]] std::string list_text(const Items& items, Spell spell) {
  std::string text = "[";
  for (const auto& item : items) text.append(text.size() > 1 ? ", " : "").append(spell(item));
  return text + ']';
}

}  // namespace shove::scene
