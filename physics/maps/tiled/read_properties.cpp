#include "tiled/read_properties.hpp"

#include <unordered_map>

namespace shove::scene::maps {

std::vector<Property> list_properties(const Value* list, const Value* types, const Document& file,
                                      Report& report) {
  if (list == nullptr) return {};
  std::vector<Property> properties;
  if (list->kind == json::Kind::object) {
    std::unordered_map<std::string_view, std::string_view> type_of;
    if (types != nullptr) {
      for (const Value& type : types->items) type_of[type.key] = type.text;
    }
    for (const Value& item : list->items)
      properties.push_back({item.key, type_of[item.key], &item, &file});
    return properties;
  }
  for (const Value& item : json::as_list(*list)) {
    const Value* type = json::find(item, "type");
    properties.push_back({text_member(item, "name"),
                          type != nullptr ? std::string_view(type->text) : "",
                          member(item, "value"), &file});
    const Value* custom = json::find(item, "propertytype");
    if (custom != nullptr && json::same_word(properties.back().type, "class"))
      note_class(custom->text, report);
  }
  return properties;
}

std::vector<Property> list_properties(const Value& owner, const Document& file, Report& report) {
  const Value* list = member(owner, "properties");
  return list_properties(list, list != nullptr ? json::find(owner, "propertytypes") : nullptr, file,
                         report);
}

Properties read_properties(const Value& owner, const Document& file, const Reading& reading) {
  return reading.properties.sort(list_properties(owner, file, reading.report));
}

void note_class(std::string_view name, Report& report) {
  if (name.empty()) return;
  report.note("left out any defaults that Tiled's project file gives these classes", excerpt(name));
}

}  // namespace shove::scene::maps
