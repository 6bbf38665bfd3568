#include "step/constraints.hpp"

#include "broad/pair_lists.hpp"
#include "narrow/body_geometry.hpp"

namespace shove::detail {
namespace {

/// Returns the part's radius.
float write_shape(const State& state, std::uint32_t slot, std::size_t part, Lane lane,
                  HullBlock::Shape& shape) {
  const Body& body = state.bodies[slot];
  const bool box = body.kind == Kind::box;
  const std::uint32_t i = lane.index;
  shape.first[i] = box ? box_corners : body.kind == Kind::side ? side_corner : disk_corner;
  shape.count[i] = box ? 4 : 1;
  shape.scale_x[i] = box ? body.half.x : 1;
  shape.scale_y[i] = box ? body.half.y : 1;
  if (body.kind != Kind::other) return body.radius;
  const PreparedShape::Piece& piece = state.details[slot].shape->pieces[part];
  shape.first[i] = state.details[slot].corners.offset + piece.first;
  shape.count[i] = piece.count;
  lane[&DiskBlock::traits] |= piece.blunt ? trait::blunt : 0;
  return static_cast<float>(piece.radius);
}

BlockKind kind_of(const State& state, const ConstraintKey& key) {
  const Body& a = state.bodies[key.a];
  const Body& b = state.bodies[key.b];
  if (key.link) return BlockKind::links;
  if (key.part_a == whole_body) return BlockKind::disks;
  if (rim_of(a) > 0 || rim_of(b) > 0 || friction_of(state, key.a, key.b) > 0)
    return BlockKind::manifolds;
  return a.kind == Kind::disk && b.kind == Kind::disk ? BlockKind::disks : BlockKind::hulls;
}

std::uint32_t traits_of(const State& state, const ConstraintKey& key, bool moves_a) {
  const auto bit = [](bool on, std::uint32_t trait) { return on ? trait : 0U; };
  const auto either = [&](auto test) { return test(key.a) || test(key.b); };
  const bool wall = state.bodies[key.a].wall;
  const std::uint32_t ends =
      trait::used | bit(wall, trait::at_wall) | bit(!moves_a, trait::fixed_a) |
      bit(either([&](std::uint32_t slot) { return state.bodies[slot].inverse_mass == 0; }),
          trait::at_infinite);
  if (key.link) return ends | trait::link;
  const bool blocking = !wall && !moves_a;
  return ends | bit(key.a < side_count, trait::at_side) | bit(key.a > key.b, trait::flipped) |
         bit(!state.may_push(key.b, key.a), trait::fixed_a) |
         bit(!blocking && !state.may_push(key.a, key.b), trait::fixed_b) |
         bit(blocking, trait::blocking) |
         bit(!wall && state.may_push(key.a, key.b) && state.may_push(key.b, key.a) &&
                 either([&](std::uint32_t slot) { return state.is(slot, Options::guarded); }),
             trait::guarded) |
         bit(blocking || part_count(state, key.a) * part_count(state, key.b) > 1, trait::shared) |
         bit(key.part_a == whole_body, trait::whole) |
         bit(either([&](std::uint32_t slot) { return state.is(slot, Options::eased); }),
             trait::eased) |
         bit(either([&](std::uint32_t slot) { return state.is(slot, Options::one_way); }),
             trait::one_way) |
         bit(either([&](std::uint32_t slot) {
               return state.bodies[slot].bounces ||
                      (state.any_breakable && state.extras(slot).strength != unbreakable);
             }),
             trait::eventful);
}

/// An infinite mass may be of any size, and what is fast for its own width must not cut its
/// corners. The bounds have none.
float width_for_speed(const Body& body, const Body& other) {
  if (body.inverse_mass > 0 || body.kind == Kind::side) return body.width;
  return std::min(body.width, (0.5F / tolerance::fast - 1) * other.width);
}

void count_edges(State& state, std::uint32_t slot) {
  state.step_bodies[slot].degree = static_cast<float>(state.table.edges_of(slot).size());
}

}  // namespace

bool block_each_other(const State& state, std::uint32_t a, std::uint32_t b) {
  const auto resists = [&](std::uint32_t slot, std::uint32_t other) {
    return state.bodies[slot].inverse_mass == 0 || !state.may_push(other, slot);
  };
  return state.uses(Options::guarded) && !state.bodies[a].wall && !state.bodies[b].wall &&
         resists(a, b) && resists(b, a) &&
         state.bodies[a].inverse_mass + state.bodies[b].inverse_mass > 0;
}

bool may_interlock(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::min(part_count(state, a), part_count(state, b)) > 1 && both_give_way(state, a, b);
}

std::uint32_t add_constraint(State& state, const ConstraintKey& key, std::uint32_t colour) {
  const Body& a = state.bodies[key.a];
  const Body& b = state.bodies[key.b];
  const bool moves_a = moves_first(state, key);
  const BlockKind kind = kind_of(state, key);
  const std::uint32_t id = state.table.add(key, kind, moves_a, colour);
  const Lane lane = state.table.lane(id);
  count_edges(state, key.a);
  count_edges(state, key.b);
  lane[&DiskBlock::a] = key.a;
  lane[&DiskBlock::b] = key.b;
  lane[&DiskBlock::move_a] = moves_a ? static_cast<std::uint32_t>(key.a * sizeof(StepMove)) : 0;
  lane[&DiskBlock::move_b] = static_cast<std::uint32_t>(key.b * sizeof(StepMove));
  lane[&DiskBlock::result_a] = lane[moves_a ? &DiskBlock::move_a : &DiskBlock::move_b];
  lane[&DiskBlock::traits] = traits_of(state, key, moves_a);
  lane[&DiskBlock::width] = width_of(a, b);
  // Seams and folded paths let a body into a wall by a part of its own width, however thin that is.
  lane[&DiskBlock::deep] = tolerance::deep * (a.wall && !key.link ? b.width : width_of(a, b));
  lane[&DiskBlock::fast] = tolerance::fast * (width_for_speed(a, b) + width_for_speed(b, a));
  lane[&DiskBlock::radii] = a.radius + b.radius;
  state.constraints_at_infinite += lane.has(trait::at_infinite) ? 1 : 0;
  if (key.link) {
    const PairRule& rule = state.rules.at({key.a, key.b});
    lane[&DiskBlock::radii] = rule.max_distance;
    lane[&DiskBlock::traits] |=
        (rule.anchors != PairRule{}.anchors ? trait::anchored : 0) |
        (rule.max_distance <= tolerance::sink * width_of(a, b) ? trait::hitch : 0);
    return id;
  }
  if (lane.has(trait::whole)) {
    lane[&DiskBlock::radii] =
        length(state.step_bodies[key.b].start - state.step_bodies[key.a].start) + width_of(a, b);
  } else if (kind != BlockKind::disks) {
    auto& block = static_cast<HullBlock&>(*lane.block);
    lane[&HullBlock::radius_a] = write_shape(state, key.a, key.part_a, lane, block.shape_a);
    lane[&DiskBlock::radii] =
        lane[&HullBlock::radius_a] + write_shape(state, key.b, key.part_b, lane, block.shape_b);
  }
  if (kind == BlockKind::manifolds) {
    lane[&ManifoldBlock::friction] =
        a.inverse_mass + b.inverse_mass > 0 ? friction_of(state, key.a, key.b) : 0;
  }
  if (state.uses(Options::soft)) lane[&DiskBlock::softness] = softness_depth(state, key.a, key.b);
  if (part_count(state, key.a) * part_count(state, key.b) > 1) return id;
  if (kind != BlockKind::manifolds && !lane.has(trait::shared) &&
      a.inverse_mass + b.inverse_mass > 0 && lane.softness() == 0 && !lane.has(trait::eased))
    lane[&DiskBlock::traits] |= trait::by_mtv;
  if (CachedPair* const pair = find_pair(state, std::min(key.a, key.b), std::max(key.a, key.b))) {
    if (!lane.has(trait::shared)) lane[&DiskBlock::contact] = pair->contact + 1;
    unwatch(state, *pair);
  }
  return id;
}

void remove_constraint(State& state, std::uint32_t id) {
  const ConstraintKey key = state.table[id];
  state.constraints_at_infinite -= state.table.lane(id).has(trait::at_infinite) ? 1 : 0;
  state.table.remove(id);
  count_edges(state, key.a);
  count_edges(state, key.b);
  if (!key.link && !state.bodies[key.a].sensor && !state.bodies[key.b].sensor)
    watch_pair(state, key.a, key.b);
}

}  // namespace shove::detail
