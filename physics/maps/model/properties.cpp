#include "model/properties.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "format/fields.hpp"
#include "world/body_fields.hpp"

namespace shove::scene::maps {
namespace {

void set_trait(std::vector<Trait>& traits, Trait trait) {
  const auto same = std::ranges::find(traits, trait.field, &Trait::field);
  (same != traits.end() ? *same : traits.emplace_back()) = trait;
}

/// False if the property means nothing here.
bool take_property(std::string_view name, const Value& value, Properties& properties) {
  const auto is_called = [&](std::string_view word) { return json::same_word(name, word); };
  if (is_called("collides") || is_called("collidable") || is_called("solid")) {
    const bool yes = value.text == "1" || json::same_word(value.text, "true");
    if (!yes && value.text != "0" && !json::same_word(value.text, "false")) return false;
    properties.solid = yes || properties.solid.value_or(false);
    return true;
  }
  if (is_called("shape") || is_called("position") || is_called("angle")) return false;
  const auto fields = all_body_fields();
  const auto field = std::ranges::find_if(fields, is_called, &Field<Body>::name);
  if (field == fields.end()) return false;
  set_trait(properties.traits, {static_cast<std::size_t>(field - fields.begin()), &value});
  return true;
}

/// Tiled has no vectors. One may be a class of x and y, a list, or JSON in a string.
Value structured(const Value& value, bool may_be_vector, int depth = 0) {
  // What is larger than a hinge is left for the field to refuse.
  constexpr std::size_t longest_text = 1024;
  constexpr std::size_t most_items = 8;
  if (depth > 1 || value.text.size() > longest_text || value.items.size() > most_items)
    return value;
  if (value.kind == json::Kind::string) {
    if (value.text.starts_with('[') || value.text.starts_with('{')) return json::parse(value.text);
    if (value.text.find(',') != std::string::npos) return json::parse('[' + value.text + ']');
  }
  Value result{value.kind, value.line, value.key, value.text, {}};
  const auto is_axis = [](const Value& item) {
    return json::same_word(item.key, "x") || json::same_word(item.key, "y");
  };
  if (may_be_vector && value.kind == json::Kind::object &&
      std::ranges::all_of(value.items, is_axis)) {
    result.kind = json::Kind::list;
    // Tiled leaves out the members that are at their default.
    for (const char* axis : {"x", "y"}) {
      const Value* given = member(value, axis);
      result.items.push_back(given != nullptr ? *given : Value{json::Kind::number, 1, {}, "0", {}});
    }
    return result;
  }
  for (const Value& item : value.items) {
    const bool wrapped = value.kind == json::Kind::list && item.kind == json::Kind::object;
    result.items.push_back(
        structured(wrapped ? required_member(item, "value") : item, true, depth + 1));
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
  Body body;
  field.read(value, body);
  detail::validate_each_field(body.def);
  return body;
}

}  // namespace

Properties Properties::under(const Properties& stronger) const {
  Properties both = *this;
  if (stronger.solid) both.solid = stronger.solid;
  for (const Trait& trait : stronger.traits) set_trait(both.traits, trait);
  return both;
}

Properties read_properties(const Value* list, Report& report) {
  Properties properties;
  if (list == nullptr) return properties;
  // Before Tiled 1.2, JSON has an object of names and values.
  const bool plain = list->kind == json::Kind::object;
  for (const Value& item : plain ? list->items : json::as_list(*list)) {
    const std::string_view name = plain ? item.key : text_member(item, "name");
    const Value* value = plain ? &item : member(item, "value");
    if (value == nullptr || !take_property(name, *value, properties)) {
      report.note("left out properties that do not describe a body", json::excerpt(name));
    } else if (!plain && json::same_word(text_member(item, "type"), "class")) {
      note_class(text_member(item, "propertytype"), report);
    }
  }
  return properties;
}

void note_class(std::string_view name, Report& report) {
  if (name.empty()) return;
  report.note("left out any defaults that Tiled's project file gives these classes",
              json::excerpt(name));
}

Body TraitReader::body_with(const Properties& properties, Report& report) {
  Body body;
  body.def.mass = infinite_mass;
  for (const Trait& trait : properties.traits) {
    const Field<Body>& field = all_body_fields()[trait.field];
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
