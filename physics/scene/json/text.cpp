
#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <shove/scene/text.hpp>

#include "json/value.hpp"

namespace shove::scene {

std::string json_number(float value) {
  // Many readers take "-0" for an integer, and lose its sign.
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string json_vector(Vec2 value) {
  return fmt::format("[{}, {}]", json_number(value.x), json_number(value.y));
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string text) {
  const bool ascii = std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
  if (ascii) return text;
  const std::string quoted = json_string(text);
  return quoted.find("\xEF\xBF\xBD") == std::string::npos ? std::move(text)
                                                          : json::parse(quoted).text;
}

std::string printable(std::string_view text) {
  std::string line;
  for (const char c : valid_utf8(std::string(text))) {
    if (c == '\t' || c == '\n' || c == '\r') {
      line += ' ';
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      line += "\xEF\xBF\xBD";
    } else {
      line += c;
    }
  }
  return line;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = lower_case(c);
  return lowered;
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace shove::scene
