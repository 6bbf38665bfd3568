#include "files/members.hpp"

#include <fmt/core.h>

namespace shove::scene::maps {

const Value* member(const Value& object, std::string_view name) {
  const Value* first = json::find(object, name);
  if (first == nullptr) return nullptr;
  for (const Value* other = first + 1; other <= &object.items.back(); ++other) {
    if (json::same_word(other->key, name)) {
      throw Misread(*other, fmt::format("given twice, first on line {}", first->line));
    }
  }
  return first->kind == json::Kind::null ? nullptr : first;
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
  const Value* value = member(object, name);
  // Null is how JavaScript writes NaN, so it must not pass for the default.
  if (value == nullptr) value = json::find(object, name);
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

int whole_number(const Value& value, int low) {
  constexpr int high = 1'000'000'000;
  const int number = json::as_int(value);
  if (number < low || number > high) {
    json::refuse(value, fmt::format("a whole number from {} to {}", low, high));
  }
  return number;
}

}  // namespace shove::scene::maps
