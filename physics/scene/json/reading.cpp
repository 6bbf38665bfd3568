#include "json/reading.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <numeric>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif
#include <fmt/core.h>
#include <shove/scene/text.hpp>

namespace shove::scene {
namespace json {
namespace {

constexpr std::size_t excerpt_bytes = 60;

bool is_filler(char c) { return c == '_' || c == '-' || c == ' '; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (lower_case(c) == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> known) {
  word = word.substr(0, excerpt_bytes);
  // An abbreviation, such as "pos", is far from its word by edits alone.
  const auto distance = [&](std::string_view name) {
    const bool abbreviates = word.size() >= 3 && same_word(word, name.substr(0, word.size()));
    return abbreviates ? 1 : edit_distance(word, name);
  };
  return *std::min_element(known.begin(), known.end(),
                           [&](auto a, auto b) { return distance(a) < distance(b); });
}

bool find_path(const Value& at, const Value& target, std::string& path) {
  if (&at == &target) return true;
  for (std::size_t i = 0; i < at.items.size(); ++i) {
    if (!find_path(at.items[i], target, path)) continue;
    path.insert(0, at.kind == Kind::list
                       ? fmt::format("[{}]", i)
                       : "." + printable(at.items[i].key.substr(0, excerpt_bytes)));
    return true;
  }
  return false;
}

/// A number's spelling, in quotes or not.
std::string_view digits(const Value& value) {
  if (value.kind != Kind::number && value.kind != Kind::string) return {};
  std::string_view text = value.text;
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return text;
}

template <class Number, class... Base>
bool convert(std::string_view text, Number& number, Base... base) {
  const char* const start = text.data();
  const char* const end = start + text.size();
  const auto is_whole = [&](auto result) { return result.ec == std::errc{} && result.ptr == end; };
#ifndef __cpp_lib_to_chars
  // Clang's own library reads only integers.
  if constexpr (std::is_floating_point_v<Number>)
    return is_whole(fast_float::from_chars(start, end, number));
  else
#endif
    return is_whole(std::from_chars(start, end, number, base...));
}

}  // namespace

std::string path_to(const Value& root, const Value& value) {
  std::string path;
  find_path(root, value, path);
  return path.starts_with('.') ? path.substr(1) : path;
}

bool holds(const Value& root, const Value& value) {
  std::string path;
  return find_path(root, value, path);
}

std::string describe(const Misread& fault, const Value& root, std::string_view file) {
  const std::string path = path_to(root, *fault.value);
  return fmt::format("{}:{}: {}{}{}", file, fault.value->line, path, path.empty() ? "" : ": ",
                     fault.what());
}

void refuse(const Value& value, std::string_view expected) {
  std::string found = value.text.substr(0, excerpt_bytes);
  if (value.kind == Kind::string) found = excerpt(value.text);
  if (value.kind == Kind::list) found = fmt::format("a list of {}", value.items.size());
  if (value.kind == Kind::object) found = "an object";
  throw Misread(value, fmt::format("expected {}, found {}", expected, found));
}

bool same_word(std::string_view a, std::string_view b) {
  // Every look-up of a field would pass over a name that is padded to megabytes.
  if (std::max(a.size(), b.size()) > excerpt_bytes) return a == b;
  while (true) {
    while (!a.empty() && is_filler(a.front())) a.remove_prefix(1);
    while (!b.empty() && is_filler(b.front())) b.remove_prefix(1);
    if (a.empty() || b.empty()) return a.empty() && b.empty();
    if (lower_case(a.front()) != lower_case(b.front())) return false;
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
}

void allow_fields(const Value& object, std::span<const std::string_view> known) {
  if (object.kind != Kind::object) refuse(object, "an object");
  for (const Value& field : object.items) {
    if (std::none_of(known.begin(), known.end(),
                     [&](auto name) { return same_word(name, field.key); })) {
      throw Misread(field, fmt::format(R"(unknown field {}; the nearest known one is "{}")",
                                       excerpt(field.key), nearest(field.key, known)));
    }
    if (const Value* first = find(object, field.key); first != &field) {
      throw Misread(field, fmt::format("given twice, first on line {}", first->line));
    }
  }
}

void allow_fields(const Value& object, std::initializer_list<std::string_view> known) {
  allow_fields(object, std::span(known.begin(), known.size()));
}

const Value* find(const Value& object, std::string_view name) {
  if (object.kind != Kind::object) refuse(object, "an object");
  for (const Value& field : object.items) {
    if (same_word(field.key, name)) return &field;
  }
  return nullptr;
}

const Value* find_set(const Value& object, std::string_view name) {
  const Value* field = find(object, name);
  return field != nullptr && field->kind != Kind::null ? field : nullptr;
}

const Value& require(const Value& object, std::string_view name) {
  const Value* field = find(object, name);
  if (field == nullptr) throw Misread(object, fmt::format(R"(the field "{}" is missing)", name));
  return *field;
}

const std::vector<Value>& as_list(const Value& value) {
  if (value.kind != Kind::list) refuse(value, "a list");
  return value.items;
}

const std::string& as_text(const Value& value) {
  if (value.kind != Kind::string && value.kind != Kind::number) refuse(value, "text in quotes");
  return value.text;
}

bool as_bool(const Value& value) {
  if (same_word(value.text, "true")) return true;
  if (same_word(value.text, "false")) return false;
  refuse(value, "true or false");
}

float as_float(const Value& value) {
  float number = 0;
  if (convert(digits(value), number) && std::isfinite(number)) return number;
  double wide = 0;
  if (!convert(digits(value), wide)) refuse(value, "a number, such as 1234.5");
  if (!(std::abs(wide) < 1)) refuse(value, "a finite number within range");
  return static_cast<float>(wide);
}

double as_double(const Value& value) {
  double number = 0;
  if (!convert(digits(value), number)) refuse(value, "a number, such as 1234.5");
  if (!(std::abs(number) <= max_magnitude)) {
    refuse(value, fmt::format("a number from -{0:g} to {0:g}", max_magnitude));
  }
  return number;
}

int as_int(const Value& value) {
  double number = 0;
  if (!convert(digits(value), number) || number != std::floor(number)) {
    refuse(value, "a whole number");
  }
  if (std::abs(number) > INT_MAX) refuse(value, "a whole number within the limit");
  return static_cast<int>(number);
}

std::uint64_t as_unsigned(const Value& value, std::uint64_t max) {
  // "2.0" is whole too. Not by way of a double, which lacks the bits.
  std::string_view text = digits(value);
  const std::size_t point = text.find_last_not_of('0');
  if (point != std::string_view::npos && text[point] == '.') text = text.substr(0, point);
  std::uint64_t number = 0;
  if (!convert(text, number) || number > max) {
    refuse(value, fmt::format("a whole number from 0 to {}", max));
  }
  return number;
}

std::uint64_t as_hash(const Value& value) {
  std::uint64_t hash = 0;
  if (!convert(value.text, hash, 16)) refuse(value, "sixteen hexadecimal digits");
  return hash;
}

Vec2 as_vector(const Value& value) {
  if (value.kind != Kind::list || value.items.size() != 2) refuse(value, "[x, y]");
  return Vec2{as_float(value.items[0]), as_float(value.items[1])};
}

std::size_t as_choice(const Value& value, std::span<const std::string_view> choices) {
  std::string listed;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (same_word(value.text, choices[i])) return i;
  }
  for (const std::string_view choice : choices) {
    listed += fmt::format(R"({}"{}")", listed.empty() ? "one of " : ", ", choice);
  }
  refuse(value, listed);
}

}  // namespace json

std::string excerpt(std::string_view text) {
  return json_string(text.substr(0, json::excerpt_bytes)) +
         (text.size() > json::excerpt_bytes ? "..." : "");
}

std::optional<double> double_in(std::string_view text) {
  double number = 0;
  return json::convert(text, number) ? std::optional(number) : std::nullopt;
}

}  // namespace shove::scene
