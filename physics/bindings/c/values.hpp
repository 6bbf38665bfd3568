#pragma once

#include <optional>
#include <type_traits>

#include <shove/shove.hpp>

#include "calls.hpp"

// Between the values of the two APIs. `from_c` throws Error for what C++ could not hold, and leaves
// ranges to the engine.

namespace shove::c {

inline Vec2 from_c(shove_vec2 vector) { return {vector.x, vector.y}; }
inline Pose from_c(shove_pose pose) { return {from_c(pose.position), pose.angle}; }
inline Aabb from_c(shove_aabb box) { return {from_c(box.min), from_c(box.max)}; }
inline BodyId from_c(shove_body_id id) {
  const std::uint64_t generation = id / SHOVE_INDEX_LIMIT;
  if (!std::in_range<std::uint32_t>(generation)) return {};
  return {static_cast<std::uint32_t>(id % SHOVE_INDEX_LIMIT),
          static_cast<std::uint32_t>(generation)};
}
/// Reuses the memory of `result`.
void read_shape(const shove_shape* given, Shape& result);
Shape from_c(const shove_shape* given);
BodyDef from_c(const shove_body_def* given);
std::optional<Attachment> from_c(const shove_attachment* attach);
PairRule from_c(const shove_pair_rule* rule);
Settings from_c(const shove_settings* settings);

inline shove_vec2 to_c(Vec2 vector) { return {vector.x, vector.y}; }
inline shove_pose to_c(Pose pose) { return {to_c(pose.position), pose.angle}; }
inline shove_aabb to_c(const Aabb& box) { return {to_c(box.min), to_c(box.max)}; }
constexpr shove_body_id to_c(BodyId id) {
  return std::uint64_t{id.generation} * SHOVE_INDEX_LIMIT + id.index;
}
template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::int32_t to_c(Enum value) {
  return static_cast<std::int32_t>(value);
}
shove_shape to_c(const Shape& shape, Store& store);
/// With that shape.
shove_body_def to_c(const BodyDef& body, const shove_shape& shape);
shove_pair_rule to_c(const PairRule& rule);
shove_ruled_pair to_c(const RuledPair& pair);
shove_settings to_c(const Settings& settings);
shove_separation to_c(const Separation& separation);
shove_contact to_c(const Contact& contact);
shove_event to_c(const Event& event);
shove_hit to_c(const Hit& hit);
shove_nearby to_c(const Nearby& nearby);
shove_overlap to_c(const Overlap& overlap);

inline constexpr auto as_c = [](const auto& value) { return to_c(value); };

/// As many as fit in the caller's array.
template <class Items, class Item>
void give_all(const Items& found, Item* items, std::uint32_t capacity, std::uint32_t* count) {
  if (items != nullptr)
    std::transform(found.begin(), found.begin() + std::min(capacity, count_of(found)), items, as_c);
  give(count, count_of(found));
}

/// Through `kept`, which does not move while the number of items stays.
template <class Items, class Item>
void give_view(const Items& found, std::vector<Item>& kept, const Item** items,
               std::uint32_t* count) {
  kept.resize(found.size());
  std::ranges::transform(found, kept.begin(), as_c);
  give(items, kept.data());
  give(count, count_of(kept));
}

}  // namespace shove::c
