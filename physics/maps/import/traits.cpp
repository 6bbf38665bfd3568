#include "import/traits.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "format/fields.hpp"
#include "world/body_fields.hpp"

namespace shove::scene::maps {
namespace {

/// Tiled writes this for a member of a class that is not set.
bool is_blank(const Value& value) { return value.kind == json::Kind::string && value.text.empty(); }

/// Such as ".5, 0" or "[1, 2]". The numbers stay text, which reads as loosely as in a scene.
Value numbers_of(const Value& value) {
  constexpr std::string_view padding = " \t\r\n[]()\"";
  Value list{json::Kind::list, value.line, value.key, {}, {}};
  std::string_view text = value.text;
  while (text.find_first_not_of(padding) != std::string_view::npos) {
    std::string_view word = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    word = word.substr(0, word.find_last_not_of(padding) + 1);
    word.remove_prefix(std::min(word.size(), word.find_first_not_of(padding)));
    list.items.push_back({json::Kind::string, value.line, {}, std::string(word), {}});
  }
  return list;
}

/// Tiled has no vectors. One may be a class of x and y, a list, or text.
Value structured(const Value& value, bool may_be_vector, int depth = 0) {
  // What is larger than a hinge is left for the field to refuse.
  constexpr std::size_t longest_text = 1024;
  constexpr std::size_t most_items = 8;
  if (depth > 1 || value.text.size() > longest_text || value.items.size() > most_items)
    return value;
  if (value.kind == json::Kind::string) {
    if (value.text.starts_with('{')) return json::parse(value.text);
    if (may_be_vector && value.text.find(',') != std::string::npos) return numbers_of(value);
  }
  Value result{value.kind, value.line, value.key, value.text, {}};
  if (value.kind != json::Kind::object && value.kind != json::Kind::list) return result;
  const auto is_axis = [](const Value& item) {
    return json::same_word(item.key, "x") || json::same_word(item.key, "y");
  };
  if (may_be_vector && value.kind == json::Kind::object &&
      std::ranges::all_of(value.items, is_axis)) {
    result.kind = json::Kind::list;
    // Tiled leaves out the members that are at their default.
    for (const char* axis : {"x", "y"}) {
      const Value* given = member(value, axis);
      const bool is_set = given != nullptr && !is_blank(*given);
      result.items.push_back(is_set ? *given : Value{json::Kind::number, 1, {}, "0", {}});
    }
    return result;
  }
  for (const Value& item : value.items) {
    if (value.kind == json::Kind::object && is_blank(item)) continue;
    const bool wrapped = value.kind == json::Kind::list && item.kind == json::Kind::object;
    result.items.push_back(structured(wrapped ? required_member(item, "value") : item,
                                      !json::same_word(item.key, "to"), depth + 1));
    result.items.back().key = item.key;
  }
  return result;
}

Body read_trait(const Field<Body>& field, const Value& given) {
  constexpr std::size_t argb_length = 9;
  const bool is_vector = field.name.ends_with("velocity")
                             ? field.name != "angular_velocity"
                             : field.name == "one_way" || field.name == "axis";
  const bool nested = is_vector || field.name == "hinge" || field.name == "attach";
  Value value = nested ? structured(given, is_vector) : given;
  if (field.name == "color" && value.text.size() == argb_length) value.text.erase(1, 2);
  if (given.kind == json::Kind::object) {
    // A class lacks the members that are at their default.
    if (field.name == "hinge" && json::find(value, "pivot") == nullptr)
      value.items.push_back(structured({json::Kind::object, value.line, "pivot", {}, {}}, true));
    if (field.name == "attach" && json::find(value, "to") == nullptr &&
        json::find(given, "to") != nullptr) {
      value = {};
    }
  }
  // A member that refers to an object holds its id, where 0 is none.
  const bool attaches = field.name == "attach" && given.kind == json::Kind::object;
  const Value* owner = attaches ? json::find(given, "to") : nullptr;
  const bool by_id = owner != nullptr && owner->kind == json::Kind::number;
  if (by_id && owner->text == "0") value = {};
  Body body;
  field.read(value, body);
  if (by_id && body.def.attach) body.attached_to.insert(0, 1, object_id_mark);
  detail::validate_each_field(body.def);
  return body;
}

}  // namespace

Body TraitReader::body_with(const Properties& properties, Report& report) {
  Body body;
  body.def.mass = infinite_mass;
  for (const Trait& trait : properties.traits) {
    const Field<Body>& field = body_fields()[trait.field];
    const auto [known, is_new] = read_.try_emplace(trait.value);
    try {
      if (is_new) known->second = read_trait(field, *trait.value);
    } catch (const Error& error) {
      if (field.name != "color" && field.name != "label") {
        throw Misread(*trait.value,
                      fmt::format(R"(the property "{}": {})", field.name, error.what()));
      }
      report.note(fmt::format(R"(left out a "{}" that cannot be shown)", field.name), error.what());
    }
    if (known->second) field.copy(*known->second, body);
  }
  return body;
}

}  // namespace shove::scene::maps
