#include "solver/ropes.hpp"

#include <algorithm>

#include "narrow/axes.hpp"
#include "simd/kernels.hpp"

namespace shove::detail {
namespace {

using Twist = glm::dvec3;

/// Each compliance gains this part of its bodies' own, so that a rope that cannot reach has a
/// solution.
constexpr double least_compliance = tolerance::firm / 1000;

double inner(const Twist& a, const Twist& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Twist impulse_at(DVec2 arm, DVec2 impulse) { return {impulse, cross(arm, impulse)}; }
DVec2 move_at(DVec2 arm, const Twist& motion) {
  return DVec2(motion) + perpendicular(arm) * motion.z;
}

}  // namespace

/// Appends the links of a path that leads on from `slot`.
void Ropes::follow(std::uint32_t slot, std::vector<std::uint32_t>& ids) {
  const auto leads_on = [&](const ContactTable::Edge& edge) {
    return edge.link && !visited_.contains(edge.other) && taken_.insert(edge.id);
  };
  for (;;) {
    const std::span<const ContactTable::Edge> edges = state_.table.edges_of(slot);
    const auto edge = std::ranges::find_if(edges, leads_on);
    if (edge == edges.end()) return;
    ids.push_back(edge->id);
    visited_.insert(slot = edge->other);
  }
}

void Ropes::add_node(std::uint32_t slot, std::uint32_t id) {
  Node& node = nodes_.emplace_back();
  node.slot = state_.bodies[slot].wall ? 0 : slot;
  if (!members_.insert(node.slot)) knots_.insert(node.slot);
  node.first_stop = static_cast<std::uint32_t>(stops_.size());
  for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
    if (edge.link || !edge.anchored) continue;
    const Lane lane = state_.table.lane(edge.id);
    ManifoldBlock* const block = lane.manifold();
    const std::uint32_t i = lane.index;
    stops_.push_back({{lane.normal(), block != nullptr ? block->arm_b[0][i] : 0},
                      lane.bound() + (block != nullptr ? block->extra_gap[0][i] : 0),
                      &lane[&DiskBlock::push]});
    if (block == nullptr || block->second_mass[i] == 0) continue;
    stops_.push_back({{lane.normal(), block->arm_b[1][i]},
                      block->bound[i] + block->extra_gap[1][i],
                      &block->second_push[i]});
  }
  node.end_stop = static_cast<std::uint32_t>(stops_.size());
  if (id == none) return;

  const Lane lane = state_.table.lane(id);
  Segment& segment = node.next = {Link(state_, id), id, state_.table[id].a == slot ? 1.0 : -1.0};
  segment.tolerance = lane.is(status::crowded) ? tolerance::accepted * lane.width()
                                               : tolerance::at_rest * lane.slop();
  segment.length = std::max(length_held(state_, lane, segment.link), segment.tolerance / 100);
  if (segment.sign < 0) std::swap(segment.link.arms[0], segment.link.arms[1]);
  segment.link.span *= segment.sign;
  segment.hitch = lane.has(trait::hitch);
  const float warm = lane.is(status::crowded)
                         ? std::min(tolerance::warm_push * lane.push(), frame_.scale.most_warm_push)
                         : lane.push();
  if (!segment.hitch && segment.link.span != DVec2(0, 0))
    segment.pull = segment.link.span * (-warm / length(segment.link.span));
}

void Ropes::for_each_rope(auto visit) {
  for (auto first = nodes_.begin(); first != nodes_.end();) {
    const auto last =
        std::find_if(first, nodes_.end(), [](const Node& node) { return node.next.id == none; });
    visit(Rope(first, last + 1));
    first = last + 1;
  }
}

void Ropes::weigh(Rope rope) {
  for (Node& node : rope) {
    const StepBody& body = state_.step_bodies[node.slot];
    const Vec2 move = state_.moves[node.slot].move;
    const bool railed = state_.is(node.slot, Options::railed);
    const DVec2 span = (node.next.id != none ? node : (&node)[-1]).next.link.span;
    const DVec2 axis =
        railed ? axis_of(state_, node.slot, is_zero(move) ? Vec2(span) : move) : Vec2(0, 0);
    const auto along = [&](DVec2 push) {
      return Twist((railed ? axis * dot(axis, push) : push) * double{body.inverse_mass}, 0);
    };
    node.own = {{along({1, 0}), along({0, 1}), {0, 0, body.inverse_inertia}}};
    const double swing = state_.bodies[node.slot].swing;
    node.give = body.inverse_mass + body.inverse_inertia * swing * swing;
  }
}

void Ropes::read(Rope rope, bool corrected) {
  for (Node& node : rope) {
    const StepMove& move = state_.moves[node.slot];
    node.motion = {corrected ? move.move + move.correction : move.move, move.turn};
    for (std::uint32_t i = node.first_stop; i < node.end_stop; ++i)
      stops_[i].impulse = *stops_[i].push;
  }
}

/// See tolerance::turn_damping. `first` is for pulls that have not turned their bodies yet.
void Ropes::damp_turns(Rope rope, bool first) {
  for (Node& node : rope) {
    double& spin = node.own.columns[2].z;
    if (spin == 0) continue;
    double torque = 0;
    double leverage = 0;
    const auto add = [&](DVec2 arm, DVec2 pull) {
      torque += cross(arm, pull);
      leverage += length(arm) * length(pull);
    };
    add(node.next.link.arms[0], -node.next.pull);
    if (&node != rope.data()) add((&node)[-1].next.link.arms[1], (&node)[-1].next.pull);
    const double excess = tolerance::turn_damping * leverage * spin;
    const double before = first ? 0 : spin;
    if (excess > (first ? 1 : 2)) spin /= excess;
    node.motion.z += torque * (spin - before);
  }
}

double Ropes::measure(Rope rope) {
  double worst = 0;
  double tolerance = 0;
  for (Node& node : rope) {
    if (Segment& segment = node.next; segment.id != none) {
      const Node& next = (&node)[1];
      tolerance = segment.tolerance;
      segment.span = segment.link.span_after(DVec2(next.motion) - DVec2(node.motion), node.motion.z,
                                             next.motion.z);
      // It is solved if its span is the point of its circle that is nearest to where it would be
      // without its pull.
      const DVec2 free = segment.span - segment.pull * (node.give + next.give);
      const DVec2 miss =
          segment.span - free * (segment.length / std::max(length(free), segment.length));
      if (node.give + next.give > 0) worst = std::max(worst, largest(miss) / tolerance);
    }
    for (std::uint32_t i = node.first_stop; i < node.end_stop && node.give > 0; ++i) {
      const Stop& stop = stops_[i];
      worst = std::max(worst, std::abs(std::min(stop.gap + inner(stop.direction, node.motion),
                                                stop.impulse * node.give)) /
                                  tolerance);
    }
  }
  return worst;
}

/// Finds the pull that puts its span on its circle, where `response` is what a pull does to the
/// span. The pull is then the span times a negative factor.
void Ropes::solve_segment(Segment& segment, Symmetric response, DVec2 span) {
  const DVec2 free = span - response * segment.pull;
  segment.change = -segment.pull;
  segment.stiffness = {};
  if (length(free) <= segment.length || !(response.xx > 0)) return;
  double factor = length(segment.pull) / segment.length;
  DVec2 normal{1, 0};
  for (int round = 0; round < tolerance::refinements; ++round) {
    const Symmetric shrink =
        Symmetric{1 + factor * response.xx, factor * response.xy, 1 + factor * response.yy}
            .inverse();
    const DVec2 end = shrink * free;
    const double excess = length(end) / segment.length - 1;
    normal = end / length(end);
    factor = std::max(factor + excess / dot(normal, shrink * (response * normal)), factor / 64);
    if (std::abs(excess) < tolerance::release) break;
  }
  const DVec2 sideways = perpendicular(normal) / factor;
  segment.stiffness =
      Symmetric{response.xx - sideways.x * normal.y, response.xy + sideways.x * normal.x,
                response.yy + sideways.y * normal.x}
          .inverse();
  segment.change -= segment.stiffness * (free - normal * segment.length);
}

/// `step` is 1 to start from the rope's first body, or -1 from its last.
void Ropes::sweep(Rope rope, int step) {
  Node* const first = step > 0 ? &rope.front() : &rope.back();
  Node* const last = step > 0 ? &rope.back() : &rope.front();
  const auto sign = static_cast<double>(step);
  const std::size_t ahead = step > 0 ? 1 : 0;
  const auto segment_after = [&](Node* node) -> Segment& { return node[step > 0 ? 0 : -1].next; };

  // What has been solved so far moves the body by `shift`, and leaves it this compliance.
  Twist shift{0, 0, 0};
  Compliance compliance = first->own;
  for (Node* node = first;; node += step) {
    for (std::uint32_t i = node->first_stop; i < node->end_stop && node->give > 0; ++i) {
      Stop& stop = stops_[i];
      const Twist response = compliance * stop.direction;
      const double mass = 1 / (inner(stop.direction, response) + least_compliance * node->give);
      stop.change =
          std::max(-(stop.gap + inner(stop.direction, node->motion + shift)) * mass, -stop.impulse);
      stop.gain = response * (stop.change > -stop.impulse ? mass : 0);
      shift += response * stop.change;
      compliance.subtract(stop.gain, response);
    }
    if (node == last) break;
    const Node& next = node[step];
    Segment& segment = segment_after(node);
    const DVec2 behind = segment.link.arms[1 - ahead];
    const DVec2 arm = segment.link.arms[ahead];
    const Twist by_x = next.own * impulse_at(arm, {1, 0});
    const Twist by_y = next.own * impulse_at(arm, {0, 1});
    const DVec2 x = move_at(arm, by_x) + move_at(behind, compliance * impulse_at(behind, {1, 0}));
    const DVec2 y = move_at(arm, by_y) + move_at(behind, compliance * impulse_at(behind, {0, 1}));
    const double least = least_compliance * (node->give + next.give);
    solve_segment(segment, {x.x + least, x.y, y.y + least},
                  segment.span - move_at(behind, shift) * sign);
    shift = (by_x * segment.change.x + by_y * segment.change.y) * sign;
    compliance = next.own;
    compliance.subtract(by_x * segment.stiffness.xx + by_y * segment.stiffness.xy, by_x);
    compliance.subtract(by_x * segment.stiffness.xy + by_y * segment.stiffness.yy, by_y);
  }

  // What all that is after the body has added to the impulses on it.
  Twist impulse{0, 0, 0};
  for (Node* node = last;; node -= step) {
    for (std::uint32_t i = node->end_stop; i-- > node->first_stop && node->give > 0;) {
      Stop& stop = stops_[i];
      const double change = std::max(stop.change - inner(stop.gain, impulse), -stop.impulse);
      stop.impulse += change;
      impulse += stop.direction * change;
    }
    if (node == first) break;
    Segment& segment = segment_after(node - step);
    const DVec2 arm = segment.link.arms[ahead];
    DVec2 change = segment.change - segment.stiffness * move_at(arm, node->own * impulse) * sign;
    // A pull that would turn into a push goes slack. A hitch can push.
    if (dot(segment.pull + change, segment.pull + segment.change) <= 0 && !segment.hitch)
      change = -segment.pull;
    segment.pull += change;
    node->motion += node->own * (impulse + impulse_at(arm, change * sign));
    impulse = impulse_at(segment.link.arms[1 - ahead], change * -sign);
  }
  first->motion += first->own * impulse;
}

Ropes::Outcome Ropes::converge(Rope rope, double enough) {
  for (Node& node : rope) node.next.last_pull = node.next.pull;
  const double first = measure(rope);
  if (first <= 1) return Outcome::unchanged;
  double error = first;
  for (int sweeps = 0; sweeps < 2 * tolerance::refinements && error > std::max(enough * first, 1.0);
       ++sweeps) {
    // A sweep finds where a rope goes slack only on its way from the end that pulls.
    sweep(rope, (passes_ + sweeps) % 2 == 0 ? 1 : -1);
    damp_turns(rope, false);
    error = measure(rope);
  }
  // The pulls of a rope that cannot reach grow without end, and rounding would hide its moves.
  const auto is_sound = [&](const Node& node) {
    const double pull =
        std::max(length(node.next.pull), &node != rope.data() ? length((&node)[-1].next.pull) : 0);
    return node.slot == 0 || pull * node.give + length(DVec2(node.motion)) +
                                     std::abs(node.motion.z) * state_.bodies[node.slot].swing <=
                                 tolerance::most_mass_ratio * state_.bodies[node.slot].width;
  };
  if (error < first && std::ranges::all_of(rope, is_sound)) return Outcome::changed;
  for (Node& node : rope) node.next.pull = node.next.last_pull;
  return Outcome::failed;
}

void Ropes::write(Rope rope) {
  for (const Node& node : rope) {
    if (node.slot == 0) continue;
    state_.moves[node.slot].move = node.motion;
    state_.moves[node.slot].turn = static_cast<float>(node.motion.z);
    for (std::uint32_t i = node.first_stop; i < node.end_stop; ++i)
      *stops_[i].push = static_cast<float>(stops_[i].impulse);
  }
}

void Ropes::begin(std::span<const std::uint32_t> ids) {
  passes_ = 0;
  nodes_.clear();
  stops_.clear();
  taken_.clear();
  members_.clear();
  knots_.clear();
  for (const std::uint32_t id : ids) {
    if (!state_.table[id].link || !taken_.insert(id)) continue;
    const ConstraintKey& key = state_.table[id];
    visited_.clear();
    visited_.insert(key.a);
    visited_.insert(key.b);
    path_.clear();
    follow(key.a, path_);
    std::uint32_t slot = path_.empty() ? key.a : visited_[visited_.size() - 1];
    std::ranges::reverse(path_);
    path_.push_back(id);
    follow(key.b, path_);
    for (const std::uint32_t link : path_) {
      add_node(slot, link);
      slot = state_.table[link].a + state_.table[link].b - slot;
    }
    add_node(slot, none);
  }
  for_each_rope([&](Rope rope) {
    weigh(rope);
    read(rope, false);
    damp_turns(rope, true);
    DVec2 before{0, 0};
    for (Node& node : rope) {
      node.motion += node.own * Twist(before - node.next.pull, 0);
      before = node.next.pull;
    }
    if (converge(rope, 0) != Outcome::failed) return write(rope);
    for (Node& node : rope) node.next.pull = {0, 0};
  });
}

void Ropes::solve() {
  ++passes_;
  for_each_rope([&](Rope rope) {
    read(rope, false);
    // A crowd's next pass will disturb it again, and `correct` has the last word.
    const bool crowded = state_.table.lane(rope.front().next.id).is(status::crowded);
    if (converge(rope, crowded ? 0.25 : 0) == Outcome::changed) write(rope);
  });
}

void Ropes::finish() {
  for (Node& node : nodes_) {
    const Segment& segment = node.next;
    if (segment.id == none) continue;
    const Node& next = (&node)[1];
    const Lane lane = state_.table.lane(segment.id);
    const double tension = length(segment.pull);
    // Less is the rounding of a pull that was taken back.
    const bool pulls =
        tension * (node.give + next.give) > 1e-3 * lane.slop() && tension < most_impulse;
    lane[&DiskBlock::push] = pulls ? static_cast<float>(tension) : 0;
    if (!pulls) continue;
    Link link = segment.link;
    link.span *= segment.sign;
    aim_link(state_, segment.id, link, segment.pull * (segment.sign / tension));
    // A rope would only be slowed by added mass, but two of them converge no sooner than contacts.
    for (const std::uint32_t slot : {node.slot, next.slot}) {
      if (slot != 0) state_.moves[slot].load += knots_.contains(slot) ? lane.push() : token_load;
    }
  }
}

void Ropes::correct() {
  for_each_rope([&](Rope rope) {
    for (Node& node : rope) {
      const StepBody& body = state_.step_bodies[node.slot];
      if (body.inverse_mass == 0) node.own.columns[0] = node.own.columns[1] = {0, 0, 0};
      if (body.inverse_inertia == 0) node.own.columns[2] = {0, 0, 0};
      if (body.inverse_mass + body.inverse_inertia == 0) node.give = 0;
      if (Segment& segment = node.next; segment.id != none)
        segment.length -=
            tolerance::undone_overlap * std::max(segment.length - segment.link.length, 0.0);
    }
    read(rope, true);
    if (converge(rope, 0) != Outcome::changed) return;
    for (const Node& node : rope) {
      StepMove& move = state_.moves[node.slot];
      const Vec2 correction = DVec2(node.motion) - DVec2(move.move);
      if (node.give == 0 || (correction == move.correction && node.motion.z == move.turn)) continue;
      move = {static_cast<float>(node.motion.z), move.load + token_load, move.move, correction,
              move.predicted};
    }
  });
}

}  // namespace shove::detail
