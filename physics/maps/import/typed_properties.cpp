#include "import/typed_properties.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <shove/scene/text.hpp>

namespace shove::scene {

const MapProperty* find_property(std::span<const MapProperty> properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &MapProperty::name);
  return found != properties.end() ? &*found : nullptr;
}

}  // namespace shove::scene

namespace shove::scene::maps {
namespace {

using Type = MapProperty::Type;

/// From "#rrggbb" or "#aarrggbb".
std::optional<std::uint32_t> color_in(std::string_view text) {
  constexpr std::uint32_t opaque = 0xFF000000;
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t color = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), color, 16);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  if (text.size() == 6) return color | opaque;
  return text.size() == 8 ? std::optional(color) : std::nullopt;
}

/// What states no type, as the members of a class do in JSON, has that of its value.
void read_scalar(const Property& property, MapProperty& result) {
  const Value& value = *property.value;
  const auto is = [&](std::string_view type) { return json::same_word(property.type, type); };
  const auto set = [&](Type type, double number) {
    result.type = type;
    result.number = number;
  };
  const std::optional<double> number = number_in(&value);
  const std::optional<bool> truth = truth_in(value.text);
  const std::optional<std::uint32_t> color = is("color") ? color_in(value.text) : std::nullopt;
  if (truth && (is("bool") || value.kind == json::Kind::boolean)) {
    set(Type::boolean, *truth ? 1 : 0);
  } else if (number && (is("int") || is("float") || value.kind == json::Kind::number)) {
    set(!is("float") && *number == std::floor(*number) ? Type::integer : Type::number, *number);
  } else if (color) {
    set(Type::color, *color);
  } else if (is("file") || is("FilePath")) {
    result.type = Type::file;
    if (value.text.empty()) return;
    const std::u8string path = property.file->resolve(value.text).u8string();
    result.text = valid_utf8({path.begin(), path.end()});
  } else if (!is("color") || !value.text.empty()) {
    result.type = Type::text;
    result.text = value.text;
  }
}

}  // namespace

PropertyTyper::PropertyTyper(const Map& map, Effort& effort) : effort_(effort) {
  std::size_t index = 0;
  for (const Layer& layer : map.layers) {
    for (const LayerPart& part : layer.parts) {
      for (const Object& object : part.objects) objects_.emplace(object.id, index++);
    }
  }
  // Tiled writes 0 for no object.
  for (const char* none : {"", "0"}) objects_.erase(none);
}

std::vector<MapProperty> PropertyTyper::typed(std::span<const Property> properties,
                                              const Affine& cells, const Value& owner) {
  std::vector<MapProperty> all;
  all.reserve(properties.size());
  for (const Property& property : properties) all.push_back(typed(property, cells, owner));
  return all;
}

MapProperty PropertyTyper::typed(const Property& property, const Affine& cells,
                                 const Value& owner) {
  constexpr std::size_t property_cost = 300;
  const Value* value = property.value;
  effort_.spend(
      property_cost + 2 * (property.name.size() + (value != nullptr ? value->text.size() : 0)),
      owner);
  MapProperty result{std::string(property.name)};
  if (value == nullptr || value->kind == json::Kind::null) {
    if (json::same_word(property.type, "list")) result.type = Type::list;
    return result;
  }
  const auto part_of = [&](std::string_view type, std::string_view name) {
    const bool suits = value->kind == json::Kind::object && json::same_word(property.type, type);
    return suits ? json::find(*value, name) : nullptr;
  };
  const std::optional<double> column = number_in(part_of("Point", "cx"));
  const std::optional<double> row = number_in(part_of("Point", "cy"));
  if (const Value* iid = part_of("EntityRef", "entityIid")) {
    effort_.spend(2 * iid->text.size(), owner);
    read_reference(iid->text, result);
  } else if (column && row && detail::largest(DVec2(*column, *row)) <= max_magnitude) {
    result.type = Type::point;
    result.point = to_floats(cells(DVec2(*column, *row) + 0.5));
  } else if (value->kind == json::Kind::list || value->kind == json::Kind::object) {
    read_items(property, cells, owner, result);
  } else if (json::same_word(property.type, "object")) {
    read_reference(value->text == "0" ? "" : std::string_view(value->text), result);
  } else {
    read_scalar(property, result);
  }
  return result;
}

void PropertyTyper::read_items(const Property& property, const Affine& cells, const Value& owner,
                               MapProperty& result) {
  constexpr std::string_view array = "Array<";
  const bool is_list = property.value->kind == json::Kind::list;
  const bool is_array = property.type.starts_with(array) && property.type.ends_with('>');
  result.type = is_list ? Type::list : Type::record;
  for (const Value& item : property.value->items) {
    Property inner{item.key, {}, &item, property.file};
    effort_.spend(item.items.size(), owner);
    if (is_list && is_array) {
      // LDtk states the type once.
      inner.type = property.type.substr(array.size(), property.type.size() - array.size() - 1);
    } else if (is_list && item.kind == json::Kind::object && json::find(item, "value") != nullptr) {
      // Tiled wraps each item with its own.
      inner.value = json::find(item, "value");
      if (const Value* type = json::find(item, "type")) inner.type = type->text;
    } else if (item.kind != json::Kind::list && item.kind != json::Kind::object &&
               !item.items.empty()) {
      inner.type = item.items[0].text;
    }
    result.items.push_back(typed(inner, cells, owner));
  }
}

void PropertyTyper::read_reference(std::string_view id, MapProperty& result) const {
  result.type = Type::object;
  result.text = id;
  if (const auto found = objects_.find(id); found != objects_.end()) result.object = found->second;
}

}  // namespace shove::scene::maps
