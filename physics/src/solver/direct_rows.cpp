#include "narrow/axes.hpp"
#include "narrow/turning.hpp"
#include "solver/clearance.hpp"
#include "solver/direct.hpp"
#include "solver/link.hpp"

namespace shove::detail {
namespace {

/// The axis that a body takes, if it has a grid's two. Its loads are only the second choice: a
/// blocked pusher's is always the larger, so two that push at right angles would take turns.
Vec2 choose_axis(const State& state, std::uint32_t slot) {
  const float own_give = state.bodies[slot].inverse_mass;
  if (own_give == 0) return axis_of(state, slot, state.moves[slot].predicted);
  Vec2 driven = state.moves[slot].predicted / own_give;
  Vec2 loaded{0, 0};
  std::pair<float, Vec2> nearest{max_magnitude, {0, 0}};
  for (const Lane lane : state.table.lanes_of(slot)) {
    if (lane.moved_a() == 0) continue;
    const Vec2 way = lane.towards(slot);
    const float depth = dot(state.moves[lane.other(slot)].predicted, way) - lane.bound();
    driven +=
        way * (std::max(depth, 0.0F) / (own_give + state.bodies[lane.other(slot)].inverse_mass));
    loaded += way * lane.push();
    if (lane.bound() < nearest.first) nearest = {lane.bound(), way};
  }
  return axis_of(state, slot,
                 !is_zero(driven)   ? driven
                 : !is_zero(loaded) ? loaded
                                    : nearest.second);
}

}  // namespace

void DirectSolver::load_members() {
  heaviest_ = ActiveSet::unbounded;
  Aabb extent{Vec2(max_magnitude), Vec2(-max_magnitude)};
  for (const std::uint32_t slot : island_->bodies) {
    const Body& body = state_.bodies[slot];
    if (body.inverse_mass > 0) heaviest_ = std::min<double>(heaviest_, body.inverse_mass);
    extent = merged(extent, {body.position, body.position});
  }
  if (heaviest_ == ActiveSet::unbounded) heaviest_ = 1;
  const int along = extent.max.x - extent.min.x >= extent.max.y - extent.min.y ? 0 : 1;

  most_friction_ = 0;
  member_of_.resize(state_.bodies.size());
  member_of_[0] = 0;
  members_.clear();
  members_.append() = {{.place = -ActiveSet::unbounded}};
  for (const std::uint32_t slot : island_->bodies) {
    const Body& body = state_.bodies[slot];
    const double give = std::min<double>(body.inverse_mass, heaviest_ * tolerance::most_mass_ratio);
    const Vec2 aim = state_.moves[slot].move = aim_of(state_, frame_, slot);
    member_of_[slot] = members_.size();
    Member& member =
        members_.append() = {{aim, 0, body.hinged ? 0 : give, 0, body.position[along]}, slot};
    most_friction_ = std::max(most_friction_, 100 * (largest(aim) + body.width) / heaviest_);
    if (state_.is(slot, Options::railed)) member.axis = choose_axis(state_, slot);
    if (!body.turning) continue;
    member.turn_limits = turn_limits_of(state_, frame_, slot);
    member.target_turn =
        std::clamp(frame_.turn_of(state_.awake_indices[slot]).predicted * radians_per_degree,
                   member.turn_limits.x, member.turn_limits.y);
    if (body.inverse_inertia > 0) member.inverse_inertia = give / state_.details[slot].gyration;
  }
}

void DirectSolver::add_rows(Lane lane, std::uint32_t a, std::uint32_t b) {
  Constraint& constraint = constraints_.append() = {lane, set_.rows.size()};
  constraint.immovable = !members_[a].yields() && !members_[b].yields();
  constraint.deep = is_bad_start(lane) && !constraint.immovable;
  constraint.bound = is_bad_start(lane) && constraint.immovable ? 0 : lane.bound();
  const auto add = [&](DVec2 way, double arm_a, double arm_b, double gap, float impulse) -> Row& {
    return set_.rows.append() = {a,
                                 b,
                                 way,
                                 arm_a,
                                 arm_b,
                                 gap,
                                 constraint.deep ? tolerance::yielding : tolerance::firm,
                                 tolerance::at_rest * lane.slop(),
                                 impulse};
  };
  const DVec2 normal = lane.normal();
  const DVec2 tangent = perpendicular(normal);
  if (lane.has(trait::link)) {
    const Link link(state_, lane.id());
    add(normal, cross(link.arms[0], normal), cross(link.arms[1], normal), constraint.bound,
        lane.push())
        .low = is_hitch(lane) ? -ActiveSet::unbounded : 0;
    add(tangent, cross(link.arms[0], tangent), cross(link.arms[1], tangent),
        dot(tangent, link.span), 0)
        .high = 0;
    constraint.has_tangent = true;
  } else if (const ManifoldBlock* const block = lane.manifold()) {
    const std::uint32_t i = lane.index;
    constraint.points = block->arm_a[0][i] != block->arm_a[1][i] ? 2 : 1;
    for (std::uint32_t k = 0; k < constraint.points; ++k)
      add(normal, block->arm_a[k][i], block->arm_b[k][i],
          double{constraint.bound} + block->extra_gap[k][i],
          k == 0 ? block->push[i] : block->second_push[i]);
    constraint.friction = constraint.immovable || constraint.deep ? 0 : block->friction[i];
    constraint.has_tangent = constraint.friction > 0;
    if (constraint.has_tangent) {
      Row& row =
          add(tangent, block->arm_a[2][i], block->arm_b[2][i], 0, block->friction_impulse[i]);
      // A contact that slid is likely to slide on, so rounding must not hide that it is at its
      // bound.
      row.high = std::min(0.99999 * constraint.friction * lane.push(), most_friction_);
      row.low = -row.high;
    }
  } else {
    add(normal, 0, 0, constraint.bound, lane.push());
  }
  if (!constraint.immovable || !(members_[a].held || members_[b].held)) return;
  // The rounding that an earlier stage left between two settled bodies must not stop either.
  for (Row& row : points_of(constraint))
    row.gap += std::clamp(row.tolerance - set_.separation(row), 0.0, 4 * row.tolerance);
}

/// Turns are measured at the rim, so that each row is a length.
void DirectSolver::add_limits(std::uint32_t index) {
  const Member& member = members_[index];
  const Body& body = state_.bodies[member.slot];
  const double rim = rim_of(body);
  const auto add = [&](DVec2 way, double arm, double gap, double accuracy) -> Row& {
    return set_.rows.append() = {0, index, way, 0, arm, gap, tolerance::firm, accuracy};
  };
  if (!is_zero(member.axis))
    add(perpendicular(member.axis), 0, 0, tolerance::at_rest * slop_of(body, body)).low =
        -ActiveSet::unbounded;
  if (rim == 0) return;
  add({0, 0}, rim, -member.turn_limits.x * rim, tolerance::least_turn * rim);
  add({0, 0}, -rim, member.turn_limits.y * rim, tolerance::least_turn * rim);
}

/// It leaves out the constraints that guard a body which is not held yet, and lists them.
void DirectSolver::load(Masses masses) {
  masses_ = masses;
  set_.unknowns.clear();
  for (const Member& member : members_) {
    ActiveSet::Unknown& unknown = set_.unknowns.append() = member;
    unknown.move = member.target;
    unknown.turn = member.target_turn;
    if (masses == Masses::real) continue;
    if (member.inverse_mass > 0) unknown.inverse_mass = 1;
    if (member.inverse_inertia > 0)
      unknown.inverse_inertia = 1.0 / state_.details[member.slot].gyration;
  }
  set_.rows.clear();
  constraints_.clear();
  guards_.clear();
  for (const std::uint32_t id : island_->constraints) {
    const Lane lane = state_.table.lane(id);
    const std::uint32_t a = member_of_[lane.moved_a()];
    const std::uint32_t b = member_of_[lane.b()];
    const bool guards_a = lane.has(trait::fixed_a) && members_[a].yields();
    const bool guards_b = lane.has(trait::fixed_b) && members_[b].yields();
    if (guards_a) guards_.append() = {a, guards_b ? 0 : b};
    if (guards_b) guards_.append() = {b, guards_a ? 0 : a};
    if (guards_a || guards_b) {
      lane.set_impulses(0, 0, 0);
    } else {
      add_rows(lane, a, b);
    }
  }
  for (std::uint32_t index = 1; index < members_.size(); ++index) add_limits(index);
  for (Row& row : set_.rows)
    row.compliance *= masses == Masses::real ? heaviest_ : 1 / tolerance::driver_mass;
}

void DirectSolver::write_moves() {
  for (std::uint32_t index = 1; index < members_.size(); ++index) {
    const Member& member = members_[index];
    const auto turn = static_cast<float>(set_.unknowns[index].turn);
    const bool noise = turn != member.target_turn && std::abs(turn) < tolerance::least_turn;
    StepMove& move = state_.moves[member.slot];
    move.turn = noise ? 0 : std::clamp(turn, member.turn_limits.x, member.turn_limits.y);
    move.move = set_.unknowns[index].move;
    // What the tolerances let by would add up over the steps.
    if (!is_zero(member.axis)) move.move = member.axis * dot(member.axis, move.move);
  }
}

void DirectSolver::write_impulses() {
  for (const Constraint& constraint : constraints_) {
    const auto impulse_of = [&](std::uint32_t axis) {
      const std::uint32_t row = constraint.first_row + axis;
      const double stopping = stopping_impulses_.empty() ? 0 : stopping_impulses_[row] / heaviest_;
      return static_cast<float>(
          std::clamp<double>(set_.rows[row].impulse + stopping, -most_impulse, most_impulse));
    };
    const Lane lane = constraint.lane;
    const float first = impulse_of(0);
    const float second = constraint.points == 2 ? impulse_of(1) : 0;
    const float tangent = constraint.has_tangent ? impulse_of(constraint.points) : 0;
    const Row& row = points_of(constraint).front();
    // A held body has borne the loads of its own stage.
    if ((members_[row.a].held || members_[row.b].held) && first + second < lane.push()) continue;
    const float most = constraint.friction * (first + second);
    // Between infinite masses an impulse has no measure.
    if (first < 0 || (constraint.immovable && lane[&DiskBlock::mass] == 0)) {
      lane.set_impulses(0, 0, 0);
    } else {
      lane.set_impulses(first, second, std::clamp(tangent, -most, most));
    }
    if (lane.push() == 0 && (first != 0 || second != 0 || tangent != 0)) lane.mark_as_pushing();
  }
}

}  // namespace shove::detail
