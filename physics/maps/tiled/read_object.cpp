#include "tiled/read_object.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "tiled/read_properties.hpp"

namespace shove::scene::maps {
namespace {

/// XML's spelling: "0,0 8,-4.5".
std::vector<DVec2> points_in_text(const Value& value) {
  std::vector<DVec2> points;
  std::string_view text = value.text;
  const auto skip_blanks = [&] {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  };
  const auto number = [&] {
    skip_blanks();
    const std::string_view word = text.substr(0, text.find_first_of(", \t\r\n"));
    text.remove_prefix(word.size());
    skip_blanks();
    try {
      return json::as_double({json::Kind::string, value.line, {}, std::string(word), {}});
    } catch (const Misread& error) {
      throw Misread(value, fmt::format("point {}: {}", points.size() + 1, error.what()));
    }
  };
  for (skip_blanks(); !text.empty() && points.size() <= max_map_points;) {
    const double x = number();
    if (!text.starts_with(',')) json::refuse(value, R"(points such as "0,0 8,-4.5")");
    text.remove_prefix(1);
    points.emplace_back(x, number());
  }
  return points;
}

std::shared_ptr<const std::vector<DVec2>> read_points(const Value& value) {
  std::vector<DVec2> points;
  if (value.kind == json::Kind::string) {
    points = points_in_text(value);
  } else {
    for (const Value& point : json::as_list(value)) {
      points.push_back(DVec2{json::as_double(required_member(point, "x")),
                             json::as_double(required_member(point, "y"))});
    }
  }
  if (points.size() > max_map_points) {
    throw Misread(value, fmt::format("over the limit of {} points", max_map_points));
  }
  return std::make_shared<const std::vector<DVec2>>(std::move(points));
}

/// A shape from a later Tiled, or a misspelt one, must not pass for a rectangle.
bool has_unknown_form(const Value& value, Report& report) {
  constexpr std::array<std::string_view, 21> known{
      "id",      "x",        "y",       "width",   "height",   "name",     "type",
      "class",   "rotation", "visible", "opacity", "gid",      "template", "properties",
      "ellipse", "capsule",  "point",   "polygon", "polyline", "text",     "propertytypes"};
  bool unknown = false;
  for (const Value& item : value.items) {
    if (std::ranges::any_of(known, [&](auto name) { return json::same_word(name, item.key); }))
      continue;
    const bool element = item.key == "unknown" && !item.items.empty();
    report.note("left out unknown parts of objects",
                excerpt(element ? item.items[0].text : item.key));
    unknown = unknown || element || (item.kind == json::Kind::boolean && item.text == "true");
  }
  return unknown;
}

void read_form(const Value& value, Object& object, Report& report) {
  using Form = Object::Form;
  if (has_unknown_form(value, report)) object.form = Form::unknown;
  if (flag_member(value, "ellipse")) object.form = Form::ellipse;
  if (flag_member(value, "capsule")) object.form = Form::capsule;
  if (flag_member(value, "point")) object.form = Form::point;
  if (const Value* text = member(value, "text")) {
    object.form = Form::text;
    if (text->kind == json::Kind::object) text = json::find(*text, "text");
    if (text != nullptr) object.text = text->text;
  }
  for (const auto& [name, form] :
       {std::pair{"polygon", Form::polygon}, {"polyline", Form::polyline}}) {
    if (const Value* points = member(value, name)) {
      object.form = form;
      object.points = read_points(*points);
    }
  }
}

/// What `value` states replaces what `object` has from its template.
void read_over(const Value& value, const Document& file, Object& object, const Reading& reading) {
  const auto read_text = [&](std::string_view name, std::string_view& text) {
    if (const std::string_view given = text_member(value, name); !given.empty()) text = given;
  };
  object.source = &value;
  object.id = text_member(value, "id");
  read_text("name", object.name);
  read_text("class", object.type);
  read_text("type", object.type);
  object.position = vector_member(value, "x", "y");
  object.size = vector_member(value, "width", "height", object.size);
  object.rotation = number_member(value, "rotation", object.rotation);
  object.opacity = number_member(value, "opacity", object.opacity);
  object.visible = flag_member(value, "visible", object.visible);
  object.properties = object.properties.under(read_properties(value, file, reading));
  read_form(value, object, reading.report);
  if (const Value* gid = member(value, "gid")) {
    object.gid = static_cast<std::uint32_t>(json::as_unsigned(*gid, UINT32_MAX));
    object.gid_template = nullptr;
  }
}

}  // namespace

Object ObjectReader::read(const Value& value, const Document& file) {
  constexpr std::size_t object_cost = 400;
  reading_.effort.spend(object_cost, value);
  reading_.effort.advance();
  Object object;
  if (!text_member(value, "template").empty()) {
    object = read_template(*member(value, "template"), file);
  }
  read_over(value, file, object, reading_);
  note_class(object.type, reading_.report);
  return object;
}

const Object& ObjectReader::read_template(const Value& source, const Document& file) {
  const Object*& spelt = by_spelling_[{&file, source.text}];
  if (spelt != nullptr) return *spelt;
  const Document& document = reading_.documents.open(file, source, "template");
  const auto [known, is_new] = templates_.try_emplace(&document);
  if (is_new) {
    const Value& value = required_member(document.root, "object");
    if (!text_member(value, "template").empty()) {
      throw Misread(*member(value, "template"), "a template cannot refer to a template");
    }
    read_over(value, document, known->second, reading_);
    known->second.gid_template = &document;
  }
  spelt = &known->second;
  return *spelt;
}

}  // namespace shove::scene::maps
