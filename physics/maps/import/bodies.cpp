#include "import/bodies.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "import/traits.hpp"

namespace shove::scene::maps {
namespace {

/// No more than the shape takes in a file.
std::size_t least_bytes(const Piece& piece) {
  constexpr std::size_t shape_bytes = 24;
  constexpr std::size_t point_bytes = 8;
  const auto* polygon = std::get_if<Polygon>(&piece.shape);
  return shape_bytes + (polygon != nullptr ? polygon->points.size() * point_bytes : 0);
}

}  // namespace

bool is_one_thing(const Body& body) {
  const BodyDef& def = body.def;
  return def.mass != infinite_mass || def.strength != unbreakable || def.hinge || def.attach ||
         def.velocity != Vec2{0, 0} || def.angular_velocity != 0;
}

void BodyList::add(const Body& model, const Pieces& pieces, DVec2 shift, std::string_view name,
                   const Value& source, const MapOrigin& origin) {
  for (const Piece& piece : pieces) bytes_ += least_bytes(piece);
  if (pieces.size() <= 1 || !is_one_thing(model)) {
    for (const Piece& piece : pieces) {
      Body body = model;
      body.def.shape = std::visit([](const auto& shape) { return Shape(shape); }, piece.shape);
      body.def.angle = piece.angle;
      add_body(std::move(body), piece.position + shift, name, source);
      origins_.push_back(origin);
    }
    return;
  }
  if (pieces.size() > max_compound_parts) {
    throw Misread(
        source,
        fmt::format("it moves or breaks as one, and its {} convex pieces are over the limit of {}",
                    pieces.size(), max_compound_parts));
  }
  DVec2 centre{0, 0};
  for (const Piece& piece : pieces) centre += piece.position / static_cast<double>(pieces.size());
  Compound compound;
  for (const Piece& piece : pieces) {
    compound.parts.push_back({piece.shape, {to_floats(piece.position - centre), piece.angle}});
  }
  Body body = model;
  body.def.shape = std::move(compound);
  add_body(std::move(body), centre + shift, name, source);
  origins_.push_back(origin);
}

void BodyList::add_body(Body body, DVec2 position, std::string_view name, const Value& source) {
  if (bodies_.size() == max_bodies) {
    throw Misread(source, fmt::format("over the limit of {} bodies", max_bodies));
  }
  bytes_ += name.size() + body.label.size() + body.user.size();
  if (bytes_ > max_file_bytes) {
    throw Misread(
        source, fmt::format("the scene would be over the limit of {} MiB", max_file_bytes >> 20U));
  }
  body.def.position = to_floats(position);
  try {
    shove::validate(body.def);
  } catch (const Error& error) {
    throw Misread(source, fmt::format("in the scene, its {}", error.what()));
  }
  body.name = names_.take(name.empty() ? "body" : std::string(name));
  if (body.def.attach) attached_.emplace_back(bodies_.size(), &source);
  bodies_.push_back(std::move(body));
}

void BodyList::name_attached_objects(const Map& map) {
  std::vector<std::string_view> ids;
  for (const Layer& layer : map.layers) {
    for (const LayerPart& part : layer.parts) {
      for (const Object& object : part.objects) ids.push_back(object.id);
    }
  }
  std::unordered_map<std::string_view, std::size_t> first_body;
  for (std::size_t i = 0; i < origins_.size(); ++i) {
    if (const auto object = origins_[i].object) first_body.emplace(ids[*object], i);
  }
  for (const auto& [index, source] : attached_) {
    std::string& owner = bodies_[index].attached_to;
    if (!owner.starts_with(object_id_mark)) continue;
    owner.erase(0, 1);
    if (const auto found = first_body.find(owner); found != first_body.end())
      owner = bodies_[found->second].name;
  }
}

void BodyList::hand_over(const Map& map, ImportedMap& result) {
  if (!attached_.empty()) name_attached_objects(map);
  std::unordered_set<std::string_view> owners;
  for (const Body& body : bodies_) {
    if (!attached_.empty() && !body.def.attach) owners.insert(body.name);
  }
  for (const auto& [index, source] : attached_) {
    if (owners.contains(bodies_[index].attached_to)) continue;
    throw Misread(*source,
                  fmt::format("it is attached to {}, which is no body, or is attached itself",
                              excerpt(bodies_[index].attached_to)));
  }
  result.scene.bodies = std::move(bodies_);
  result.origins = std::move(origins_);
}

}  // namespace shove::scene::maps
