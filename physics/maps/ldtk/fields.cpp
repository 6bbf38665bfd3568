#include "ldtk/fields.hpp"

#include <fmt/core.h>

namespace shove::scene::maps {

std::vector<double> numbers_in(const Value& list, std::size_t count) {
  std::vector<double> numbers;
  const auto refuse = [&] {
    return Misread(list, fmt::format("expected a list of {} numbers", count));
  };
  // Of a list that is packed in part, the order is lost.
  if (json::as_list(list).size() > count || (!list.items.empty() && !list.text.empty()))
    throw refuse();
  numbers.reserve(list.items.size());
  for (const Value& item : list.items) numbers.push_back(json::as_double(item));
  for (std::size_t at = 0; at < list.text.size() && numbers.size() <= count;) {
    const std::size_t comma = list.text.find(',', at);
    try {
      numbers.push_back(
          json::as_double({json::Kind::number, 1, {}, list.text.substr(at, comma - at), {}}));
    } catch (const Misread& error) {
      throw Misread(list, error.what());
    }
    at = comma + 1;
  }
  if (numbers.size() != count) throw refuse();
  return numbers;
}

DVec2 pair_member(const Value& object, std::string_view name) {
  const std::vector<double> numbers = numbers_in(required_member(object, name), 2);
  return {numbers[0], numbers[1]};
}

DVec2 size_member(const Value& object, std::string_view x, std::string_view y, int low) {
  return DVec2{whole_number(required_member(object, x), low),
               whole_number(required_member(object, y), low)};
}

std::string_view name_member(const Value& object, std::string_view name) {
  constexpr std::size_t longest = 1024;
  const std::string_view text = text_member(object, name);
  if (text.size() > longest) {
    throw Misread(*member(object, name), fmt::format("over the limit of {} bytes", longest));
  }
  return text;
}

std::vector<Property> read_fields(const Value& owner, const Document& project) {
  std::vector<Property> fields;
  for (const Value& field : list_member(owner, "fieldInstances")) {
    fields.push_back({json::as_text(required_member(field, "__identifier")),
                      text_member(field, "__type"), member(field, "__value"), &project});
  }
  return fields;
}

}  // namespace shove::scene::maps
