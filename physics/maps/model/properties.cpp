#include "model/properties.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "format/fields.hpp"
#include "model/names.hpp"

namespace shove::scene::maps {
namespace {

void set_trait(std::vector<Trait>& traits, Trait trait) {
  const auto same = std::ranges::find(traits, trait.field, &Trait::field);
  (same != traits.end() ? *same : traits.emplace_back()) = trait;
}

/// Whether the property has what NAME or NAME=VALUE asks for; none if it does not speak of that.
std::optional<bool> meets(const Property& property, std::string_view mark) {
  if (property.value == nullptr) return std::nullopt;
  const std::string& text = property.value->text;
  if (json::same_word(property.name, mark)) return truth_in(text);
  const std::size_t sign = mark.find('=');
  if (sign == std::string_view::npos || !json::same_word(property.name, mark.substr(0, sign)))
    return std::nullopt;
  const std::string_view wanted = mark.substr(sign + 1);
  return same_but_for_case(text, wanted) || (truth_in(text) && truth_in(text) == truth_in(wanted));
}

}  // namespace

Properties Properties::under(const Properties& stronger) const {
  Properties both = *this;
  if (stronger.solid) both.solid = stronger.solid;
  for (const Trait& trait : stronger.traits) set_trait(both.traits, trait);
  both.lists.insert(both.lists.end(), stronger.lists.begin(), stronger.lists.end());
  return both;
}

std::vector<Property> Properties::merged() const {
  std::vector<Property> all;
  std::unordered_map<std::string_view, std::size_t> places;
  for (const auto& list : lists) {
    for (const Property& property : *list) {
      const auto [place, is_new] = places.emplace(property.name, all.size());
      (is_new ? all.emplace_back() : all[place->second]) = property;
    }
  }
  return all;
}

PropertySorter::PropertySorter(std::span<const std::string> marks, Report& report)
    : report_(report) {
  for (const std::string& mark : marks) marks_.push_back({mark, true});
  if (marks.empty()) marks_ = {{"collides"}, {"collidable"}, {"solid"}};
}

Properties PropertySorter::sort(std::vector<Property> list) {
  Properties properties;
  for (const Property& property : list) {
    if (take(property, properties)) continue;
    report_.note("left out properties that do not describe a body", excerpt(property.name));
  }
  if (!list.empty())
    properties.lists.push_back(std::make_shared<const std::vector<Property>>(std::move(list)));
  return properties;
}

bool PropertySorter::says_solid(const Property& property) const {
  return std::ranges::any_of(
      marks_, [&](const Mark& mark) { return meets(property, mark.spelling) == true; });
}

void PropertySorter::warn_of_unused(Report& warnings) const {
  for (const Mark& mark : marks_) {
    if (mark.missed) warnings.note("nothing has the property", excerpt(mark.spelling));
  }
}

/// False if the property says nothing about bodies.
bool PropertySorter::take(const Property& property, Properties& properties) {
  bool is_mark = false;
  for (Mark& mark : marks_) {
    const std::optional<bool> met = meets(property, mark.spelling);
    if (!met) continue;
    is_mark = true;
    mark.missed = mark.missed && !*met;
    properties.solid = *met || properties.solid.value_or(false);
  }
  const auto is_called = [&](std::string_view word) {
    return json::same_word(property.name, word);
  };
  // The map itself gives the first three. Only a scene chases: in a map the word is the game's.
  if (std::ranges::any_of(std::array{"shape", "position", "angle", "chase"}, is_called))
    return is_mark;
  const auto fields = body_fields();
  const auto field = std::ranges::find_if(fields, is_called, &Field<Body>::name);
  if (field == fields.end()) return is_mark;
  // Tiled writes an empty text for what is not set, and LDtk null.
  const bool may_be_empty = is_called("label") || is_called("user") || is_called("color");
  const Value* value = property.value;
  if (value != nullptr &&
      (may_be_empty || value->kind != json::Kind::string || !value->text.empty()))
    set_trait(properties.traits, {static_cast<std::size_t>(field - fields.begin()), value});
  return true;
}

}  // namespace shove::scene::maps
