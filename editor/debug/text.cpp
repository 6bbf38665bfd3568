#include "debug/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace shove::editor {

std::string brief(float value, int digits) {
  if (std::isinf(value)) return "infinite";
  if (value == 0) return "0";
  std::array<char, 32> text{};
  if (std::abs(value) >= std::pow(10.0, digits) - 1 && std::abs(value) < 1e8F) {
    return std::to_string(std::lround(value));
  }
  std::snprintf(text.data(), text.size(), "%.*g", digits, value);
  return text.data();
}

std::string brief(Vec2 value) {
  const float noise = 1e-6F * std::max(std::abs(value.x), std::abs(value.y));
  const auto part = [&](float number) { return brief(std::abs(number) < noise ? 0 : number); };
  return "(" + part(value.x) + ", " + part(value.y) + ")";
}

std::string exact(float value) {
  std::array<char, 64> text{};
  const bool plain = value == 0 || (std::abs(value) >= 1e-4F && std::abs(value) < 1e9F);
  const auto style = plain ? std::chars_format::fixed : std::chars_format::general;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, style).ptr};
}

std::string grouped(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
  return grouped(count) + " " + (count == 1 ? one : many);
}

std::string percent(float share) { return brief(std::round(share * 1000) / 10) + "%"; }

std::string layer_list(std::uint32_t layers) {
  if (layers == all_layers) return "all";
  const auto on = [&](unsigned bit) { return bit < 32 && (layers >> bit & 1U) != 0; };
  std::string words;
  for (unsigned bit = 0; bit < 32; ++bit) {
    if (!on(bit)) continue;
    words += (words.empty() ? "" : ", ") + std::to_string(bit + 1);
    if (!on(bit + 1)) continue;
    while (on(bit + 1)) ++bit;
    words += "-" + std::to_string(bit + 1);
  }
  return words.empty() ? "none" : words;
}

bool matches(std::string_view text, std::string_view filter) {
  const auto same = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  return filter.empty() ||
         std::search(text.begin(), text.end(), filter.begin(), filter.end(), same) != text.end();
}

bool same_words(std::string_view a, std::string_view b) {
  return a.size() == b.size() && matches(a, b);
}

}  // namespace shove::editor
