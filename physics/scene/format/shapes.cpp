#include "format/shapes.hpp"

#include <array>

#include <shove/scene/text.hpp>

#include "json/reading.hpp"
#include "world/body_fields.hpp"

namespace shove::scene {
namespace {

using json::as_float;
using json::as_vector;
using json::require;

enum class ShapeType { disk, box, capsule, polygon, compound };
constexpr std::array<std::string_view, 5> shape_names{"disk", "box", "capsule", "polygon",
                                                      "compound"};

ShapeType type_of(const json::Value& value) {
  if (json::find(value, "type") == nullptr) {
    json::allow_fields(value, {"type", "radius", "size", "length", "points", "parts"});
  }
  return static_cast<ShapeType>(json::as_choice(require(value, "type"), shape_names));
}

ConvexShape read_convex(const json::Value& value) {
  switch (type_of(value)) {
    case ShapeType::disk:
      json::allow_fields(value, {"type", "radius"});
      return Disk{as_float(require(value, "radius"))};
    case ShapeType::box:
      json::allow_fields(value, {"type", "size"});
      return Box{as_vector(require(value, "size"))};
    case ShapeType::capsule:
      json::allow_fields(value, {"type", "length", "radius"});
      return Capsule{as_float(require(value, "length")), as_float(require(value, "radius"))};
    case ShapeType::polygon: {
      json::allow_fields(value, {"type", "points"});
      Polygon polygon;
      for (const json::Value& point : json::as_list(require(value, "points"))) {
        polygon.points.push_back(as_vector(point));
      }
      return polygon;
    }
    case ShapeType::compound:
      break;
  }
  throw json::Misread(value, "a part cannot itself be a compound");
}

Part read_part(const json::Value& value) {
  json::allow_fields(value, {"shape", "position", "angle"});
  Part part{read_convex(require(value, "shape")), {}};
  if (const auto* position = json::find(value, "position"))
    part.pose.position = as_vector(*position);
  if (const auto* angle = json::find(value, "angle")) part.pose.angle = as_float(*angle);
  return part;
}

struct ShapeWriter {
  static ObjectText start(ShapeType type) {
    return ObjectText().add("type", json_string(shape_names[static_cast<std::size_t>(type)]));
  }
  std::string operator()(const Disk& disk) const {
    return start(ShapeType::disk).add("radius", json_number(disk.radius)).str();
  }
  std::string operator()(const Box& box) const {
    return start(ShapeType::box).add("size", json_vector(box.size)).str();
  }
  std::string operator()(const Capsule& capsule) const {
    return start(ShapeType::capsule)
        .add("length", json_number(capsule.length))
        .add("radius", json_number(capsule.radius))
        .str();
  }
  std::string operator()(const Polygon& polygon) const {
    return start(ShapeType::polygon).add("points", list_text(polygon.points, json_vector)).str();
  }
  std::string operator()(const Part& part) const {
    ObjectText text;
    text.add("shape", std::visit(*this, part.shape));
    if (!detail::identical(part.pose.position, Vec2{0, 0}))
      text.add("position", json_vector(part.pose.position));
    if (!detail::identical(part.pose.angle, 0.0F)) text.add("angle", json_number(part.pose.angle));
    return text.str();
  }
  std::string operator()(const Compound& compound) const {
    return start(ShapeType::compound).add("parts", list_text(compound.parts, *this)).str();
  }
};

}  // namespace

Shape read_shape(const json::Value& value) {
  if (type_of(value) != ShapeType::compound) {
    return std::visit([](const auto& convex) { return Shape{convex}; }, read_convex(value));
  }
  json::allow_fields(value, {"type", "parts"});
  Compound compound;
  for (const json::Value& part : json::as_list(require(value, "parts"))) {
    compound.parts.push_back(read_part(part));
  }
  return compound;
}

std::string shape_text(const Shape& shape) { return std::visit(ShapeWriter{}, shape); }

}  // namespace shove::scene
