#include "debug/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>

#include <shove/error.hpp>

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
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
  return grouped(count) + " " + (count == 1 ? one : many);
}

std::string percent(float share) { return brief(std::round(share * 1000) / 10) + "%"; }

float parse_number(std::string_view field, std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  float value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    throw Error(std::string(field) + ": \"" + std::string(text) + "\" is not a finite number");
  }
  return value;
}

int parse_count(std::string_view field, std::string_view text) {
  const float value = parse_number(field, text);
  if (value < 0 || value > 1e9F || value != std::floor(value)) {
    throw Error(std::string(field) + ": \"" + std::string(text) +
                "\" is not a whole number of 0 or more");
  }
  return static_cast<int>(value);
}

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

const char* name_of(EventType type) {
  switch (type) {
    case EventType::begin:
      return "begin";
    case EventType::end:
      return "end";
    case EventType::breakage:
      return "break";
    case EventType::crush:
      return "crush";
  }
  return "";
}

const char* name_of(Stage stage) {
  switch (stage) {
    case Stage::unbury:
      return "unbury";
    case Stage::ricochet:
      return "ricochet";
    case Stage::coupled:
      return "coupled";
    case Stage::push:
      return "push";
    case Stage::jam:
      return "jam";
    case Stage::crowd:
      return "crowd";
    case Stage::wall:
      return "wall";
    case Stage::limit:
      return "limit";
  }
  return "";
}

const char* purpose_of(Stage stage) {
  switch (stage) {
    case Stage::unbury:
      return "A body that starts inside a wall is lifted to the nearest surface.";
    case Stage::ricochet:
      return "A fast bouncing body is folded back at a wall.";
    case Stage::coupled:
      return "Where bodies turn or rub, moves, turns and friction are solved together.";
    case Stage::push:
      return "The pair parts by its MTV, and the lighter body moves more.";
    case Stage::jam:
      return "The contacts of a group are solved together, exactly.";
    case Stage::crowd:
      return "In a large jam, the bodies that a wall backs weigh the same.";
    case Stage::wall:
      return "Whatever is still in a wall is moved out, alone.";
    case Stage::limit:
      return "A move is cut short, so that nothing is flung.";
  }
  return "";
}

}  // namespace shove::editor
