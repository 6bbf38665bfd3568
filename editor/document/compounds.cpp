#include "document/compounds.hpp"

#include <iterator>
#include <numbers>
#include <type_traits>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"

namespace shove::editor {
namespace {

struct Area {
  float size = 0;
  Vec2 centre{0, 0};
};

/// Of a shape that is no compound. A round one is symmetric about its position.
Area area_of(const BodyDef& body) {
  const RoundedPolygon shape = outline(body.shape, {{0, 0}, body.angle}).front();
  float core = 0;
  float perimeter = 0;
  Vec2 moment{0, 0};
  Vec2 last = shape.points.back();
  for (const Vec2 point : shape.points) {
    core += cross(last, point) / 2;
    moment += (last + point) * (cross(last, point) / 6);
    perimeter += length(point - last);
    last = point;
  }
  return {std::abs(core) + shape.radius * (perimeter + std::numbers::pi_v<float> * shape.radius),
          body.position + (std::holds_alternative<Polygon>(body.shape) ? moment / core : Vec2{0})};
}

/// Each convex piece as a body in the world, with the fields of the whole.
std::vector<BodyDef> pieces_of(const BodyDef& body) {
  const auto* compound = std::get_if<Compound>(&body.shape);
  if (!compound) return {body};
  std::vector<BodyDef> pieces;
  for (const Part& part : compound->parts) {
    BodyDef& piece = pieces.emplace_back(body);
    piece.shape = body_of(part).shape;
    piece.position += rotated(part.pose.position, body.angle);
    piece.angle += part.pose.angle;
  }
  return pieces;
}

Area area_of(std::span<const BodyDef> pieces) {
  Area whole;
  for (const BodyDef& piece : pieces) {
    const Area own = area_of(piece);
    whole.size += own.size;
    whole.centre += (own.centre - whole.centre) * (own.size / whole.size);
  }
  return whole;
}

}  // namespace

BodyDef body_of(const Part& part) {
  return {std::visit([](const auto& shape) { return Shape{shape}; }, part.shape),
          part.pose.position, part.pose.angle};
}

Part part_of(const BodyDef& body) {
  const auto convex = []<class Kind>(const Kind& shape) -> ConvexShape {
    if constexpr (std::is_same_v<Kind, Compound>) {
      throw Error("A compound cannot be a part.");
    } else {
      return shape;
    }
  };
  return {std::visit(convex, body.shape), body.pose()};
}

BodyDef merged_body(std::span<const BodyDef> bodies) {
  BodyDef whole = bodies.front();
  whole.mass = 0;
  std::vector<BodyDef> pieces;
  for (const BodyDef& body : bodies) {
    whole.mass += body.mass;
    std::ranges::move(pieces_of(body), std::back_inserter(pieces));
  }
  if (pieces.size() > max_compound_parts) {
    throw Error("A compound has at most " + grouped(max_compound_parts) + " parts, not " +
                grouped(pieces.size()) + ".");
  }
  whole.position = area_of(pieces).centre;
  Compound compound;
  for (BodyDef& piece : pieces) {
    piece.position = rotated(piece.position - whole.position, -whole.angle) + 0.0F;
    piece.angle -= whole.angle;
    compound.parts.push_back(part_of(piece));
  }
  whole.shape = std::move(compound);
  return whole;
}

std::vector<BodyDef> split_body(const BodyDef& compound) {
  std::vector<BodyDef> pieces = pieces_of(compound);
  const float whole = area_of(pieces).size;
  for (BodyDef& piece : pieces) {
    piece.mass *= area_of(piece).size / whole;
    if (&piece != &pieces.front()) piece.hinge.reset();
    // Such a polygon may lie far from its body's position, about which it would turn.
    if (auto* polygon = std::get_if<Polygon>(&piece.shape)) {
      const Vec2 shift = area_of(piece).centre - piece.position;
      for (Vec2& point : polygon->points) point -= rotated(shift, -piece.angle);
      piece.position += shift;
    }
  }
  return pieces;
}

}  // namespace shove::editor
