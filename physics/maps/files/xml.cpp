#include "files/xml.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/core.h>
#include <pugixml.hpp>
#include <shove/scene/limits.hpp>
#include <shove/scene/text.hpp>

#include "files/members.hpp"
#include "json/reading.hpp"

namespace shove::scene::maps {
namespace {

using json::Kind;
using json::SyntaxError;
using pugi::xml_node;

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](auto known) { return json::same_word(name, known); });
}

bool is_named(xml_node node, std::string_view name) { return json::same_word(node.name(), name); }

/// Turns the parser's offsets, asked for in rising order, into lines.
class XmlLines {
 public:
  XmlLines(std::string_view text, bool latin1) : text_(text), latin1_(latin1) {}

  int at(std::ptrdiff_t offset) {
    for (; offset_ < offset && index_ < text_.size(); ++index_) {
      line_ += text_[index_] == '\n' ? 1 : 0;
      // The offsets count in the parser's UTF-8 copy.
      offset_ += latin1_ && (text_[index_] & 0x80) != 0 ? 2 : 1;
    }
    return line_;
  }

 private:
  std::string_view text_;
  bool latin1_;
  std::size_t index_ = 0;
  std::ptrdiff_t offset_ = 0;
  int line_ = 1;
};

class XmlConverter {
 public:
  explicit XmlConverter(XmlLines& lines) : lines_(lines) {}

  Value root(xml_node node) {
    Value value = element(node, 1);
    put(value, "type", node.name());
    return value;
  }

 private:
  /// Valid until the next thing is added to `parent`.
  Value& add(Value& parent, std::string key, Value value) {
    if (++count_ > max_json_values) {
      throw SyntaxError(value.line, fmt::format("over the limit of {} values", max_json_values));
    }
    value.key = std::move(key);
    return parent.items.emplace_back(std::move(value));
  }

  void put(Value& parent, std::string key, std::string text, int line = 0) {
    line = std::max(line, parent.line);
    if (valid_utf8(text) != text || valid_utf8(key) != key) {
      throw SyntaxError(line, "the text is not UTF-8; save it as UTF-8");
    }
    add(parent, std::move(key), {Kind::string, line, {}, std::move(text), {}});
  }

  void append(Value& parent, std::string_view list, Value item) {
    // From the back, because the attributes come first and may be many.
    auto found = std::find_if(parent.items.rbegin(), parent.items.rend(), [&](const Value& value) {
      return value.kind == Kind::list && value.key == list;
    });
    Value& items = found != parent.items.rend()
                       ? *found
                       : add(parent, std::string(list), {Kind::list, item.line, {}, {}, {}});
    add(items, {}, std::move(item));
  }

  /// The element's characters, which comments may have cut into several nodes.
  static std::string characters(xml_node node) {
    std::string text;
    for (const xml_node child : node.children()) text += child.value();
    return text;
  }

  Value attributes(xml_node node) {
    Value value{Kind::object, lines_.at(node.offset_debug()), {}, {}, {}};
    for (const pugi::xml_attribute attribute : node.attributes()) {
      put(value, attribute.name(), attribute.value());
    }
    return value;
  }

  Value element(xml_node node, std::size_t depth) {
    Value value = attributes(node);
    if (depth > max_nesting) {
      throw SyntaxError(value.line, fmt::format("nested deeper than the limit of {}", max_nesting));
    }
    std::size_t singles = 0;
    for (const xml_node child : node.children()) {
      if (child.type() != pugi::node_element || add_to_list(value, node, child, depth + 1))
        continue;
      add_single(value, child, depth + 1);
      // An element has a handful of these at most, and append() passes over each of them.
      if (++singles > max_nesting)
        throw SyntaxError(value.line, "the same element many times over");
    }
    if (is_among(node.name(), {"property", "item"})) {
      if (json::find(value, "value") == nullptr) add_nested_value(value, node);
      give_type(value, is_named(node, "item"));
    }
    if (is_named(node, "text")) put(value, "text", valid_utf8(characters(node)));
    return value;
  }

  /// False if the child is of a kind that its parent has at most one of.
  bool add_to_list(Value& parent, xml_node node, xml_node child, std::size_t depth) {
    const std::string_view name = child.name();
    const bool holds_layers = is_among(node.name(), {"map", "group"});
    if (holds_layers && is_among(name, {"layer", "objectgroup", "imagelayer", "group"})) {
      Value layer = element(child, depth);
      put(layer, "type", is_named(child, "layer") ? "tilelayer" : child.name());
      append(parent, "layers", std::move(layer));
    } else if (holds_layers && is_named(child, "tileset")) {
      append(parent, "tilesets", element(child, depth));
    } else if (is_named(child, "object") && is_named(node, "objectgroup")) {
      append(parent, "objects", element(child, depth));
    } else if (is_named(child, "tile") && is_named(node, "tileset")) {
      append(parent, "tiles", element(child, depth));
    } else if (is_named(child, "item")) {
      append(parent, "items", element(child, depth));
    } else if (is_named(child, "properties")) {
      for (const xml_node property : child.children()) {
        if (is_named(property, "property")) append(parent, "properties", element(property, depth));
      }
    } else if (is_among(name, {"data", "image", "polygon", "polyline", "ellipse", "capsule",
                               "point", "text", "tileoffset", "grid", "tileset"}) ||
               (is_among(name, {"objectgroup", "animation"}) && is_named(node, "tile")) ||
               (is_named(child, "object") && is_named(node, "template"))) {
      return false;
    } else if (!is_named(child, "editorsettings")) {
      const int line = lines_.at(child.offset_debug());
      append(parent, "unknown", {Kind::string, line, {}, child.name(), {}});
    }
    return true;
  }

  void add_single(Value& parent, xml_node child, std::size_t depth) {
    if (is_named(child, "data")) return add_data(parent, child);
    if (is_named(child, "image")) return add_image(parent, child);
    Value value = element(child, depth);
    if (is_among(child.name(), {"ellipse", "capsule", "point"})) {
      put(parent, child.name(), "true", value.line);
    } else if (is_among(child.name(), {"polygon", "polyline"})) {
      const Value* points = json::find(value, "points");
      put(parent, child.name(), points != nullptr ? points->text : "", value.line);
    } else {
      add(parent, child.name(), std::move(value));
    }
  }

  void add_image(Value& parent, xml_node node) {
    const Value image = attributes(node);
    for (const auto& [from, to] : {std::pair{"source", "image"},
                                   {"width", "imagewidth"},
                                   {"height", "imageheight"},
                                   {"trans", "transparentcolor"},
                                   {"format", "imageformat"}}) {
      if (const Value* value = json::find(image, from)) add(parent, to, *value);
    }
  }

  void add_data(Value& layer, xml_node node) {
    const Value data = attributes(node);
    for (const char* name : {"encoding", "compression"}) {
      if (const Value* value = json::find(data, name)) add(layer, name, *value);
    }
    bool chunked = false;
    for (const xml_node child : node.children()) {
      if (!is_named(child, "chunk")) continue;
      Value chunk = attributes(child);
      put(chunk, "data", cells(child));
      append(layer, "chunks", std::move(chunk));
      chunked = true;
    }
    if (!chunked) put(layer, "data", cells(node), data.line);
  }

  /// One <tile> for each cell becomes comma-separated text.
  static std::string cells(xml_node node) {
    std::string text;
    for (const xml_node child : node.children()) {
      if (!is_named(child, "tile")) continue;
      const pugi::xml_attribute gid = child.find_attribute(
          [](pugi::xml_attribute attribute) { return json::same_word(attribute.name(), "gid"); });
      text.append(gid.as_string("0")).push_back(',');
    }
    return text.empty() ? characters(node) : text;
  }

  /// A class has members, a list has items, and text of several lines stands inside the element.
  void add_nested_value(Value& property, xml_node node) {
    for (Value& nested : property.items) {
      if (nested.kind != Kind::list || nested.key == "unknown") continue;
      if (nested.key == "properties") nested = members_of(nested);
      nested.key = "value";
      return;
    }
    const Value* type = json::find(property, "type");
    if (type != nullptr && json::same_word(type->text, "class")) {
      // All its members are at their default.
      add(property, "value", {Kind::object, property.line, {}, {}, {}});
    } else if (type != nullptr && json::same_word(type->text, "list")) {
      add(property, "value", {Kind::list, property.line, {}, {}, {}});
    } else {
      put(property, "value", characters(node));
    }
  }

  /// Numbers and truth values lose their quotes, as in JSON, where an item always states its type.
  void give_type(Value& property, bool is_item) {
    const Value* type = json::find(property, "type");
    if (type == nullptr) {
      if (!is_item) return;
      put(property, "type", "string");
      std::ranges::rotate(property.items, property.items.end() - 1);
      return;
    }
    const auto value = std::ranges::find_if(
        property.items, [](const Value& item) { return json::same_word(item.key, "value"); });
    if (value == property.items.end() || value->kind != Kind::string) return;
    const std::optional<bool> truth = truth_in(value->text);
    const std::optional<double> number = number_in(&*value);
    if (truth && json::same_word(type->text, "bool")) {
      value->kind = Kind::boolean;
      value->text = *truth ? "true" : "false";
    } else if (number && is_among(type->text, {"int", "float", "object"})) {
      value->kind = Kind::number;
      // JSON has no ".5" or "007". Other whole numbers may have more digits than a double.
      const bool plain = value->text.find_first_not_of("0123456789") == std::string::npos;
      if (!plain || value->text.starts_with('0')) value->text = fmt::format("{}", *number);
    }
  }

  static Value members_of(Value& properties) {
    Value members{Kind::object, properties.line, {}, {}, {}};
    for (Value& property : properties.items) {
      const Value* name = json::find(property, "name");
      const auto value = std::ranges::find_if(
          property.items, [](const Value& item) { return json::same_word(item.key, "value"); });
      if (name == nullptr || value == property.items.end()) continue;
      const Value* type = json::find(property, "type");
      Value& member = members.items.emplace_back(std::move(*value));
      member.key = name->text;
      if (type != nullptr && member.kind != Kind::list && member.kind != Kind::object)
        member.items.push_back(*type);
    }
    return members;
  }

  XmlLines& lines_;
  std::size_t count_ = 0;
};

}  // namespace

Value parse_xml(const std::string& text) {
  // The parser takes memory for each element and attribute, and has no limit of its own.
  if (std::cmp_greater(std::max(std::ranges::count(text, '<'), std::ranges::count(text, '=')),
                       max_json_values)) {
    throw SyntaxError(1, fmt::format("over the limit of {} values", max_json_values));
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  XmlLines lines(text, result.encoding == pugi::encoding_latin1);
  if (!result) {
    const bool at_end = text.find('>', result.offset + 1) == std::string::npos;
    throw SyntaxError(lines.at(result.offset),
                      fmt::format("not valid XML{}: {}", at_end ? ", or the file is cut off" : "",
                                  result.description()));
  }
  const xml_node root = document.document_element();
  if (const xml_node second = root.next_sibling()) {
    throw SyntaxError(lines.at(second.offset_debug()), "not valid XML: more follows the end");
  }
  return XmlConverter(lines).root(root);
}

}  // namespace shove::scene::maps
