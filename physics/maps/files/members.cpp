#include "files/members.hpp"

#include <cmath>

#include <fmt/core.h>

namespace shove::scene::maps {

namespace {

/// LDtk has both `__type` and `type`, which json::same_word takes for one.
bool is_called(const Value& value, std::string_view name) {
  return value.key.starts_with("__") == name.starts_with("__") && json::same_word(value.key, name);
}

const Value* find_member(const Value& object, std::string_view name) {
  if (object.kind != json::Kind::object) json::refuse(object, "an object");
  const Value* first = nullptr;
  for (const Value& item : object.items) {
    if (!is_called(item, name)) continue;
    if (first != nullptr) {
      throw Misread(item, fmt::format("given twice, first on line {}", first->line));
    }
    first = &item;
  }
  return first;
}

}  // namespace

const Value* member(const Value& object, std::string_view name) {
  const Value* value = find_member(object, name);
  return value == nullptr || value->kind == json::Kind::null ? nullptr : value;
}

const Value& required_member(const Value& object, std::string_view name) {
  const Value* value = member(object, name);
  if (value == nullptr) throw Misread(object, fmt::format(R"("{}" is missing)", name));
  return *value;
}

std::span<const Value> list_member(const Value& object, std::string_view name) {
  const Value* value = member(object, name);
  return value == nullptr ? std::span<const Value>() : json::as_list(*value);
}

std::string_view text_member(const Value& object, std::string_view name) {
  const Value* value = member(object, name);
  return value == nullptr ? std::string_view() : json::as_text(*value);
}

double number_member(const Value& object, std::string_view name, double absent) {
  // Null is how JavaScript writes NaN, so it must not pass for the default.
  const Value* value = find_member(object, name);
  return value == nullptr ? absent : json::as_double(*value);
}

DVec2 vector_member(const Value& object, std::string_view x, std::string_view y, DVec2 absent) {
  return DVec2{number_member(object, x, absent.x), number_member(object, y, absent.y)};
}

bool flag_member(const Value& object, std::string_view name, bool absent) {
  const Value* value = member(object, name);
  if (value == nullptr) return absent;
  return value->text == "1" || (value->text != "0" && json::as_bool(*value));
}

std::size_t choice_member(const Value& object, std::string_view name,
                          std::initializer_list<std::string_view> choices) {
  if (text_member(object, name).empty()) return 0;
  return json::as_choice(*member(object, name), std::span(choices.begin(), choices.size()));
}

std::optional<double> number_in(const Value* value) {
  if (value == nullptr) return std::nullopt;
  const std::optional<double> number = double_in(value->text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<bool> truth_in(std::string_view text) {
  if (text == "1" || json::same_word(text, "true")) return true;
  if (text == "0" || json::same_word(text, "false")) return false;
  return std::nullopt;
}

int whole_number(const Value& value, int low) {
  constexpr int high = 1'000'000'000;
  const int number = json::as_int(value);
  if (number < low || number > high) {
    json::refuse(value, fmt::format("a whole number from {} to {}", low, high));
  }
  return number;
}

}  // namespace shove::scene::maps
