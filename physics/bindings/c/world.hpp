#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "values.hpp"

/// The engine's world, and the arrays that C is lent.
struct shove_world {
  struct LentShape {
    shove::Shape shape;
    shove::c::Store store;
    shove_shape lent{};
  };

  explicit shove_world(const shove_settings* settings) : world(shove::c::from_c(settings)) {}

  shove::World world;
  bool stepping = false;

  mutable std::unordered_map<std::uint32_t, LentShape> shapes;  ///< By the body's index.
  mutable std::vector<shove_event> events;
  mutable std::vector<shove_contact> contacts;
  mutable std::vector<shove_figure> figures;
  mutable std::vector<shove_vec2> figure_points;
  mutable shove::c::Store trace;
  // Kept so that a frame's calls allocate nothing.
  mutable std::array<shove::Shape, SHOVE_SHAPE_OUTLINE + 1> probes;  ///< By type.
  mutable std::vector<shove::BodyId> found_ids;
  mutable std::vector<shove::Hit> found_hits;
  mutable std::vector<shove::Nearby> found_nearby;
  mutable std::vector<shove::Contact> found_contacts;
  mutable std::vector<shove::Overlap> found_overlaps;
  mutable std::vector<shove::Pose> found_poses;
  mutable std::vector<shove::BodyId> given_ids;
  std::vector<shove::Vec2> given_velocities;
};

namespace shove::c {

inline World& engine(shove_world* world) { return required(world, "world").world; }
inline const World& engine(const shove_world* world) { return required(world, "world").world; }

/// As World::add, but refuses a body that no C id could name.
BodyId add(World& world, const BodyDef& body);
/// The trace may be null.
void step(shove_world* world, Trace* trace);

}  // namespace shove::c
