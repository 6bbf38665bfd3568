#include "step/planes.hpp"

#include <algorithm>

#include "broad/piles.hpp"
#include "solver/clearance.hpp"
#include "solver/island.hpp"
#include "solver/link.hpp"

namespace shove::detail {
namespace {

Obstacle obstacle_of(const State& state, const ConstraintKey& key) {
  return {state, {key.a, key.b, key.part_a, key.part_b}};
}

/// Bodies on one spot part as if each stood at a fixed point of its own, so that no three of them
/// are told to pass each other in a circle.
Vec2 way_apart(const State& state, const ConstraintKey& key) {
  const DVec2 way = DVec2(scatter_of(state, key.b)) - DVec2(scatter_of(state, key.a));
  return way / length(way);
}

/// For a path that goes past the obstacle: the edge of its shadow, as seen from the start. Only
/// another path that comes from there and does touch the obstacle can be held back by that.
DVec2 plane_past(const Obstacle& obstacle, DVec2 offset, DVec2 move) {
  const Nearest start = obstacle.nearest(offset);
  if (start.distance <= 0 || dot(start.normal, move) >= 0) return start.normal;
  const Hull& hull = obstacle.hull();
  const DVec2 left = perpendicular(move) / length(move);
  const double side = obstacle.gap_along(offset, left) > obstacle.gap_along(offset, -left) ? -1 : 1;
  std::pair<double, DVec2> best{-max_magnitude, start.normal};
  for (const DVec2 corner : std::span(hull.points).first(hull.count)) {
    const DVec2 way = offset - corner;
    const double square = dot(way, way);
    const DVec2 normal =
        (way * hull.radius +
         perpendicular(way) *
             (side * std::sqrt(std::max(square - hull.radius * hull.radius, 0.0)))) /
        square;
    if (const double gap = obstacle.gap_along(offset, normal); gap > best.first)
      best = {gap, normal};
  }
  return best.second;
}

}  // namespace

void Planes::set_normal(std::uint32_t id, Vec2 normal) {
  if (state_.table[id].link) return aim_link(state_, id, Link(state_, id), normal);
  const Lane lane = state_.table.lane(id);
  lane[&DiskBlock::normal_x] = normal.x;
  lane[&DiskBlock::normal_y] = normal.y;
  lane[&DiskBlock::status] |= status::given;

  loop_.run(&Kernels::prepare_again, id);
  if (lane.has(trait::eased)) bound_eased(id);
}

void Planes::choose_normal(std::uint32_t id) {
  const ConstraintKey& key = state_.table[id];
  const Lane lane = state_.table.lane(id);
  const DVec2 offset = offset_of(state_, key);
  const Vec2 move = state_.moves[key.b].predicted - state_.moves[key.a].predicted;
  if (offset == DVec2(0, 0) && lane.gap() < 0 && !lane.has(trait::at_wall)) {
    set_normal(id, way_apart(state_, key));
  } else if (!lane.has(trait::whole | trait::blocking | trait::at_side) && !lane.is(status::slow)) {
    const Obstacle obstacle = obstacle_of(state_, key);
    if (obstacle.nearest(offset).distance > 0) set_normal(id, obstacle.cast(offset, move).normal);
  }
}

/// Shallow overlap goes at once, or a body could sink faster than it comes back.
void Planes::bound_eased(std::uint32_t id) {
  const ConstraintKey& key = state_.table[id];
  const Lane lane = state_.table.lane(id);
  // One that is being lifted out of several walls has had this step's share.
  const bool lifted =
      lane.has(trait::at_wall) && state_.step_bodies[key.b].start != state_.bodies[key.b].position;
  const float limit = lifted ? 0 : state_.parting_limit(key.a, key.b);
  if (is_deep(lane, lane.bound())) lane.bound() = std::max(lane.bound(), -limit);
  if (const float depth = -lane.gap(); depth > 0)
    lane[&DiskBlock::undone] = std::min(lane[&DiskBlock::undone], limit / depth);
}

/// Each of the two may close the part of their gap that it wants, of what both want. Neither is
/// ever pushed, so neither goes faster than it meant to.
void Planes::bound_blocking(std::uint32_t id) {
  ConstraintKey key = state_.table[id];
  std::uint32_t twin = id;
  for (const ContactTable::Edge& edge : state_.table.edges_of(key.a)) {
    const ConstraintKey& other = state_.table[edge.id];
    if (edge.other == key.b && !other.link && other.part_a == key.part_b &&
        other.part_b == key.part_a)
      twin = edge.id;
  }
  if (state_.order_of(key.a) > state_.order_of(key.b)) {
    std::swap(id, twin);
    std::swap(key.a, key.b);
  }
  const Lane lane = state_.table.lane(id);
  const Vec2 normal = lane.normal();
  set_normal(twin, -normal);
  const float room = std::max(lane.gap() + lane.softness(), 0.0F);
  const float by_b = std::max(-dot(state_.step_bodies[key.b].expected, normal), 0.0F);
  const float by_a = std::max(dot(state_.step_bodies[key.a].expected, normal), 0.0F);
  const float share = by_a + by_b > 0 ? by_b / (by_a + by_b) : 0.5F;
  for (const auto& [half, own] :
       {std::pair(lane, room * share), std::pair(state_.table.lane(twin), room - room * share)}) {
    half.bound() = half[&DiskBlock::correction_gap] = own;
    half.floor() = half.gap() - own - tolerance::at_rest * half.slop();
    half[&DiskBlock::undone] = 0;
  }
}

void Planes::smooth_pieces(std::uint32_t slider, Vec2 move) {
  for (std::size_t part = 0; pieces_.size() > 1 && part < part_count(state_, slider); ++part) {
    const std::span<const Seams::Piece> pieces = seams_.smooth(state_, pieces_, slider, part, move);
    for (const Seams::Piece& piece : pieces) {
      const Vec2 normal = pieces[piece.behind].normal;
      if (largest(normal - piece.lane.towards(slider)) < tolerance::least_turn) continue;
      piece.lane[&DiskBlock::status] |= status::covered;
      set_normal(piece.lane.id(), slider == piece.lane.b() ? normal : -normal);
    }
    // For a body that does not turn, one plane along walls does the work of all that repeat it.
    for (const Seams::Piece& piece : pieces) {
      const Lane plane = pieces[piece.behind].lane;
      const Lane repeat = piece.lane;
      if (&pieces[piece.behind] == &piece || rim_of(state_.bodies[slider]) > 0 ||
          !repeat.has(trait::at_wall) || slider != repeat.b() || is_bad_start(repeat) ||
          repeat.bound() < plane.bound() - repeat.slop())
        continue;
      plane[&DiskBlock::push] += repeat.push();
      repeat.set_impulses(0, 0, 0);
      repeat[&DiskBlock::correction_gap] = repeat.bound() += tolerance::turn_error * repeat.width();
      // If the passes loaded it, the body would touch a wall that it does not reach. But a crowd
      // revises only the planes that push.
      if (repeat.is(status::crowded)) continue;
      repeat[&DiskBlock::mass] = 0;
      if (repeat.manifold() != nullptr) repeat[&ManifoldBlock::second_mass] = 0;
    }
  }
}

void Planes::smooth(std::uint32_t slot) {
  const std::span<const ContactTable::Edge> edges = state_.table.edges_of(slot);
  const auto is_piece = [&](Lane lane) {
    return lane.b() == slot &&
           !lane.has(trait::link | trait::at_side | trait::blocking | trait::whole);
  };
  bool rough = false;
  std::uint32_t count = 0;
  neighbours_.clear();
  for (const ContactTable::Edge& edge : edges) {
    const Lane lane = state_.table.lane(edge.id);
    if (!is_piece(lane)) continue;
    rough = rough || (lane.is(status::corner) && !lane.is(status::smoothed));
    lane[&DiskBlock::status] |= status::smoothed;
    count += lane.has(trait::at_wall | trait::shared) ? 1 : 0;
    if (lane.has(trait::shared) && lane.is(status::corner)) neighbours_.insert(edge.other);
  }
  if (!rough || count < 2) return;

  const auto gather = [&](auto belongs) {
    pieces_.clear();
    for (const ContactTable::Edge& edge : edges) {
      if (belongs(edge) && is_piece(state_.table.lane(edge.id)))
        pieces_.append() = state_.table.lane(edge.id);
    }
  };
  const Vec2 move = state_.step_bodies[slot].expected;
  gather([&](ContactTable::Edge edge) { return state_.bodies[edge.other].wall; });
  smooth_pieces(slot, move);
  for (const std::uint32_t neighbour : neighbours_) {
    // The corner of a wall that is hidden must not lend its plane to another part.
    gather([&](ContactTable::Edge edge) {
      return edge.other == neighbour &&
             !(state_.bodies[neighbour].wall && state_.table.lane(edge.id).is(status::covered));
    });
    const Vec2 relative = move - state_.step_bodies[neighbour].expected;
    smooth_pieces(slot, relative);
    smooth_pieces(neighbour, -relative);
  }
}

void Planes::complete(std::span<const Listed> listed) {
  sliders_.clear();
  for (const auto [id, reasons] : listed) {
    if ((reasons &
         (reason::needs_plane | reason::needs_bound | reason::at_seam | reason::unsure)) == 0 ||
        !state_.table.holds(id))
      continue;
    if ((reasons & reason::unsure) != 0) unsure_.insert(id);
    if ((reasons & reason::needs_plane) != 0) choose_normal(id);
    if (state_.table.lane(id).has(trait::eased)) bound_eased(id);
    if ((reasons & reason::at_seam) != 0 || state_.table.lane(id).is(status::corner))
      sliders_.insert(state_.table[id].b);
  }
  for (const std::uint32_t slot : sliders_) smooth(slot);
  for (const auto [id, reasons] : listed) {
    if ((reasons & reason::needs_bound) != 0 && state_.table.holds(id) &&
        state_.table.lane(id).has(trait::blocking))
      bound_blocking(id);
  }
}

void Planes::prepare(std::span<const std::uint32_t> ids) {
  listed_.clear();
  for (const std::uint32_t id : ids) {
    if (state_.table[id].link) prepare_link(state_, id);
    listed_.append() = {id, loop_.run(&Kernels::prepare_again, id)};
  }
  complete(listed_);
}

std::optional<Vec2> Planes::face_past_corner(std::uint32_t id) const {
  const ConstraintKey& key = state_.table[id];
  const Lane lane = state_.table.lane(id);
  if (!lane.is(status::grazing) || lane.push() <= 0) return std::nullopt;
  // At a seam in the surface that it lies on, the other faces are hidden and would catch a turn.
  const auto is_underfoot = [&](Lane other) {
    return other.has(trait::at_wall) && !other.is(status::grazing) &&
           dot(other.normal(), lane.normal()) > 1 - tolerance::slop;
  };
  if (lane.is(status::covered) && std::ranges::any_of(state_.table.lanes_of(key.b), is_underfoot))
    return std::nullopt;
  const Obstacle obstacle = obstacle_of(state_, key);
  const DVec2 offset = offset_of(state_, key);
  const DVec2 end = offset + DVec2(state_.moves[key.b].move - state_.moves[key.a].move);
  const double flush = tolerance::flush * lane.width() + lane.slop();
  for (std::size_t face = 0; face < obstacle.hull().edge_count(); ++face) {
    const DVec2 normal = obstacle.hull().edge_normal(face);
    const double gap = obstacle.gap_along(offset, normal);
    if (dot(normal, DVec2(lane.normal())) < 1 - tolerance::release && gap >= -flush &&
        obstacle.gap_along(end, normal) >= std::min(gap, 0.0) - lane.slop())
      return normal;
  }
  return std::nullopt;
}

std::optional<Vec2> Planes::fresh_normal(std::uint32_t id) const {
  const ConstraintKey& key = state_.table[id];
  const Lane lane = state_.table.lane(id);
  const DVec2 offset = offset_of(state_, key);
  const DVec2 move = state_.moves[key.b].move - state_.moves[key.a].move;
  const float slop = lane.slop();
  if (key.link) {
    if (lane.has(trait::hitch) && !is_deep(lane, lane.bound())) return std::nullopt;
    const Link link(state_, id);
    const DVec2 span = span_now(state_, lane, link);
    if (length(span) <= (1 + tolerance::touch) * length_held(state_, lane, link) + slop)
      return std::nullopt;
    return -span / length(span);
  }
  if (is_deep(lane, lane.bound()) || lane.has(trait::whole | trait::blocking | trait::at_side))
    return std::nullopt;
  const double fast = lane[&DiskBlock::fast];
  if ((lane.is(status::slow) && dot(move, move) <= fast * fast) || !state_.settings.continuous)
    return std::nullopt;
  const Obstacle obstacle = obstacle_of(state_, key);
  const Nearest there = obstacle.nearest(offset + move);
  if (there.distance <= tolerance::deep * lane.width() + slop) return std::nullopt;
  const DVec2 normal =
      dot(there.normal, move) <= 0 ? there.normal : plane_past(obstacle, offset, move);
  // Not worth another solution, and without one the moves may cross it.
  if (dot(DVec2(lane.normal()), normal) > 1 - tolerance::slop ||
      is_deep(lane, static_cast<float>(obstacle.gap_along(offset, normal)) + lane.softness()))
    return std::nullopt;
  return normal;
}

/// Only the tightest of many stale planes pushes, so once one is found the others are replaced too.
void Planes::find_stale(std::span<const std::uint32_t> ids) {
  stale_.clear();
  for (const bool pushing : {true, false}) {
    for (const std::uint32_t id : ids) {
      if ((state_.table[id].link || state_.table.lane(id).push() > 0) != pushing) continue;
      if (const std::optional<Vec2> face = face_past_corner(id)) {
        stale_.append() = {id, *face};
      } else if (const std::optional<Vec2> normal = fresh_normal(id)) {
        stale_.append() = {id, *normal};
        state_.table.lane(id)[&DiskBlock::status] &= ~(status::smoothed | status::covered);
      }
    }
    if (stale_.empty()) return;
  }
}

void Planes::revise() {
  sort_constraints(state_, unsure_);
  find_stale(unsure_);
  for (const auto [id, normal] : stale_) {
    // With endless room a pass takes back its push, and a second one its friction.
    const Lane lane = state_.table.lane(id);
    lane.bound() = lane[&DiskBlock::correction_gap] = max_magnitude;
    if (lane.load() > 0) loop_.solve(SolveStage::pass, std::array{id, id});
    set_normal(id, normal);
  }
}

bool Planes::replace_stale(std::span<const std::uint32_t> ids) {
  find_stale(ids);
  for (const auto [id, normal] : stale_) set_normal(id, normal);
  return !stale_.empty();
}

}  // namespace shove::detail
