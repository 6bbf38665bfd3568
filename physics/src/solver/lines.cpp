#include "solver/lines.hpp"

#include <algorithm>
#include <limits>

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

/// Compounds with more parts than this deep in each other are interlocked: pushing part by part
/// would never free them.
constexpr std::size_t most_deep_parts = 32;

/// Two compounds that both give way keep apart only this many of their nearest pairs of parts.
constexpr std::size_t most_part_pairs = 128;

Gap gap_of(const Nearest& found) {
  return {static_cast<float>(found.distance), found.normal + 0.0};
}

/// The gap that a lenient constraint works with, in place of the true one.
float lenient_gap(const Problem& problem, const Constraint& constraint, float gap, float deep) {
  const State& state = *problem.state;
  gap += softness_depth(state, constraint.slot_a, constraint.slot_b);
  // Shallow overlap goes at once, or a body could sink faster than it comes back.
  const float limit = state.parting_limit(constraint.slot_a, constraint.slot_b);
  if (gap >= deep || std::isinf(limit)) return gap;
  // One that is being lifted out of several walls has had this step's share.
  const std::uint32_t slot = constraint.a == 0 ? constraint.slot_b : constraint.slot_a;
  const bool is_lifted = constraint.has(Constraint::at_wall) &&
                         problem.start_of(slot) != problem.stored(slot).position;
  return std::max(gap, is_lifted ? 0 : -limit - constraint.slop);
}

void assign_line(const Problem& problem, Constraint& constraint, Gap line) {
  const float deep_gap = -(tolerance::deep * problem.width(constraint) + 2 * constraint.slop);
  const float gap = constraint.has(Constraint::lenient)
                        ? lenient_gap(problem, constraint, line.distance, deep_gap)
                        : line.distance;
  // However slowly it is undone, a bad start yields to the clean constraints.
  const bool deep =
      gap < deep_gap || (gap < 0 && gap > line.distance && line.distance < deep_gap &&
                         softness_depth(*problem.state, constraint.slot_a, constraint.slot_b) == 0);
  const bool immovable = constraint.has(Constraint::immovable);
  constraint.normal = line.normal;
  // Infinite masses are not pushed apart; they only may not go deeper.
  constraint.gap = deep && immovable ? 0 : std::max(gap, std::min(gap + constraint.slop, 0.0F));
  constraint.set(Constraint::deep, deep && !immovable);
  constraint.set(Constraint::violated,
                 constraint.gap + dot(line.normal, problem.predicted(constraint)) < 0);
}

Obstacle obstacle_of(const Problem& problem, const Constraint& constraint) {
  return {*problem.state,
          {constraint.slot_a, constraint.slot_b, constraint.part_a(), constraint.part_b()}};
}

/// The tangent where the path first hits, or a line between the path and the obstacle.
void set_line_along(const Problem& problem, Constraint& constraint, Vec2 move) {
  const Obstacle obstacle = obstacle_of(problem, constraint);
  const DVec2 offset = problem.offset(constraint);
  const Cast cast = obstacle.cast(offset, move);
  set_line(problem, constraint, cast.normal,
           static_cast<float>(obstacle.gap_along(offset, cast.normal)));
}

/// A link is a circle that the offset stays inside. Its line is the tangent where the moves lead.
void set_link_line(const Problem& problem, Constraint& constraint, Vec2 move) {
  const Vec2 offset = problem.offset(constraint);
  const Vec2 end = offset + move;
  const Vec2 outward = is_zero(end) ? Vec2(1, 0) : end / length(end);
  const float limit = problem.state->rules.at({constraint.slot_a, constraint.slot_b}).max_distance;
  set_line(problem, constraint, -outward, limit - dot(outward, offset));
}

/// Bodies on one spot part as if each stood at a fixed point of its own, so that a pile spreads
/// out, and no three of them are told to pass each other in a circle.
DVec2 way_apart(const Constraint& constraint, DVec2 offset) {
  const auto scatter = [](std::uint32_t body) {
    return DVec2(body * 0xc13fa9a9U, body * 0x91e10da5U);  // An even spread over a square.
  };
  if (offset == DVec2(0, 0)) offset = scatter(constraint.b) - scatter(constraint.a);
  return offset / length(offset);
}

/// Returns the gap after the predicted moves.
Gap find_line(const Problem& problem, Constraint& constraint) {
  const State& state = *problem.state;
  const Convex a = convex_of(state, constraint.slot_a, constraint.part_a());
  const Convex b = convex_of(state, constraint.slot_b, constraint.part_b());
  const DVec2 offset = problem.offset(constraint);
  const Vec2 move = problem.predicted(constraint);
  const Gap moved = gap_of(closest(state, constraint.slot_a, a, b, offset + DVec2(move)));
  // The line through the MTV of the moved pair is the truest, but only serves if the bodies start
  // on the right side of it. Otherwise the line between them at the start does.
  const Gap through_mtv{moved.distance - dot(moved.normal, move), moved.normal};
  const bool slow = constraint.has(Constraint::slow);
  if (!slow && !state.settings.continuous) {
    constraint.normal = moved.normal;
    constraint.gap = through_mtv.distance;
    constraint.set(Constraint::deep, false);
    constraint.set(Constraint::violated, moved.distance < 0);
    return moved;
  }
  if (through_mtv.distance >= -constraint.slop && (slow || moved.distance >= 0)) {
    assign_line(problem, constraint, through_mtv);
    return moved;
  }
  const Gap start = is_zero(move) ? moved : gap_of(closest(state, constraint.slot_a, a, b, offset));
  if (offset == DVec2(0, 0) && start.distance < 0 && constraint.a != 0 && constraint.b != 0) {
    const DVec2 normal = way_apart(constraint, offset);
    assign_line(problem, constraint, {static_cast<float>(gap_along(a, b, offset, normal)), normal});
  } else if (!slow && start.distance > 0) {
    set_line_along(problem, constraint, move);
  } else {
    const bool serves = through_mtv.distance >= std::min(start.distance, 0.0F) - constraint.slop;
    assign_line(problem, constraint, serves ? through_mtv : start);
  }
  return moved;
}

/// How far any point of an end may get from where its predicted move takes it.
double leeway_of(const Problem& problem, std::uint32_t body) {
  if (body == 0) return 0;
  const std::uint32_t slot = problem.bodies[body].slot;
  const float rim = problem.stored(slot).turning ? problem.stored(slot).swing : 0;
  const float degrees = problem.stored(slot).spins ? tolerance::most_turn : tolerance::pushed_turn;
  return 1.5 * (problem.bodies[body].sweep_radius + length(problem.bodies[body].predicted)) +
         rim * degrees / 57;
}

Placement end_of_prediction(const Problem& problem, std::uint32_t slot, std::uint32_t body) {
  const float turn = problem.frame->turn_of(problem.state->awake_indices[slot]).predicted;
  const Vec2 start = problem.start_of(slot);
  return {slot,
          start + problem.bodies[body].predicted + swing_of(*problem.state, slot, start, turn),
          turn};
}

bool has_parts(const State& state, const Constraint& pair) {
  return pair.has(Constraint::general) && !pair.has(Constraint::link) &&
         part_count(state, pair.slot_a) * part_count(state, pair.slot_b) > 1;
}

Gap predicted_gap(const Problem& problem, const Constraint& pair) {
  return gap_at(*problem.state, end_of_prediction(problem, pair.slot_a, pair.a),
                end_of_prediction(problem, pair.slot_b, pair.b));
}

/// The gap between two whole bodies along the line from one to the other.
Gap whole_gap(const Problem& problem, const Constraint& pair) {
  const DVec2 offset = problem.offset(pair);
  const DVec2 normal = way_apart(pair, offset);
  const auto height = [&](std::uint32_t slot, DVec2 direction) {
    double furthest = -std::numeric_limits<double>::max();
    for (std::size_t part = 0; part < part_count(*problem.state, slot); ++part)
      furthest = std::max(furthest, convex_of(*problem.state, slot, part).support(direction));
    return furthest;
  };
  return gap_of(
      {dot(offset, normal) - height(pair.slot_a, normal) - height(pair.slot_b, -normal), normal});
}

/// Marks the pairs that may overlap, and gives those that have their lines the gaps for that.
void loosen(Problem& problem) {
  const State& state = *problem.state;
  for (Constraint& pair : problem.constraints) {
    const bool soft = state.is(pair.slot_a, Manner::soft) && state.is(pair.slot_b, Manner::soft);
    const bool eased = state.is(pair.slot_a, Manner::eased) || state.is(pair.slot_b, Manner::eased);
    if ((!soft && !eased) || pair.has(Constraint::link | Constraint::immovable)) continue;
    pair.set(Constraint::lenient | Constraint::off_mtv, true);
    if (!pair.has(Constraint::unprepared))
      assign_line(problem, pair, {pair.gap < 0 ? pair.gap - pair.slop : pair.gap, pair.normal});
  }
}

/// For the unprepared pairs of two convex bodies. Says whether there are others.
bool find_lines(Problem& problem) {
  bool any_parts = false;
  for (Constraint& pair : problem.constraints) {
    if (!pair.has(Constraint::unprepared)) continue;
    if (pair.has(Constraint::link)) {
      set_link_line(problem, pair, problem.predicted(pair));
    } else if (has_parts(*problem.state, pair)) {
      any_parts = true;
    } else if (const Gap moved = find_line(problem, pair); pair.has(Constraint::general)) {
      const bool spins = problem.stored(pair.slot_a).spins || problem.stored(pair.slot_b).spins;
      pair.set(Constraint::whole, !pair.has(Constraint::immovable | Constraint::lenient));
      pair.moved = spins ? predicted_gap(problem, pair) : moved;
    }
  }
  return any_parts;
}

}  // namespace

void set_line(const Problem& problem, Constraint& constraint, Vec2 normal, float gap) {
  assign_line(problem, constraint, {gap, normal});
  constraint.set(Constraint::off_mtv, true);
}

void LineFinder::add_parts(const Problem& problem, Constraint& pair) {
  const State& state = *problem.state;
  const std::uint32_t first = constraints_.size();
  const double leeway = leeway_of(problem, pair.a) + leeway_of(problem, pair.b);
  const PartCircles circles(state, {pair.slot_a, problem.start_of(pair.slot_a)},
                            {pair.slot_b, problem.start_of(pair.slot_b)});
  const bool both_move = pair.a != 0 && pair.b != 0 && !pair.has(Constraint::driven);
  std::size_t deep = 0;
  std::size_t touching = 0;
  pair.moved = predicted_gap(problem, pair);
  near_parts_.clear();
  for_each_part_pair(state, pair.slot_a, pair.slot_b, [&](PartPair parts) {
    if (!circles.further_than(parts, leeway))
      near_parts_.append() = {circles.least_distance(parts), parts.part_a, parts.part_b};
  });
  if (both_move && near_parts_.size() > most_part_pairs) {
    std::ranges::partial_sort(near_parts_, near_parts_.begin() + most_part_pairs);
    near_parts_.resize(most_part_pairs);
  }
  for (const NearParts& parts : near_parts_) {
    if (deep > most_deep_parts) break;
    Constraint constraint = pair;
    constraint.set_parts(parts.part_a, parts.part_b);
    constraint.set(Constraint::off_mtv, true);
    find_line(problem, constraint);
    if (constraint.gap > leeway) continue;
    if (constraint.gap > tolerance::touch * problem.width(pair)) constraint.impulse = 0;
    touching += constraint.impulse > 0 ? 1 : 0;
    deep += both_move && constraint.has(Constraint::deep) ? 1 : 0;
    constraints_.append() = constraint;
  }
  if (deep > most_deep_parts) {
    constraints_.resize(first + 1);
    const Gap whole = whole_gap(problem, pair);
    set_line(problem, constraints_[first], whole.normal, whole.distance);
    constraints_[first].set(Constraint::coupled, false);
  }
  // The parts that touch share the pair's last impulse.
  for (Constraint& constraint : std::span(&constraints_[first], constraints_.end())) {
    constraint.set(Constraint::warm, constraint.impulse > 0);
    const float share = constraint.impulse > 0 ? 1 / static_cast<float>(touching) : 0;
    constraint.impulse *= share;
    constraint.correction *= share;
  }
}

void LineFinder::prepare(Problem& problem, Rails& rails) {
  ends_.clear();
  const State& state = *problem.state;
  if (state.uses(Manner::soft | Manner::eased)) loosen(problem);
  const bool any_parts = problem.has(Constraint::unprepared) && find_lines(problem);
  const bool any_rails = state.uses(Manner::railed) && rails.find(problem);
  if (any_rails || any_parts) split(problem, any_rails ? &rails : nullptr);
}

void LineFinder::split(Problem& problem, Rails* rails) {
  const State& state = *problem.state;
  constraints_.clear();
  for (Constraint& pair : problem.constraints) {
    if (has_parts(state, pair)) {
      add_parts(problem, pair);
    } else {
      constraints_.append() = pair;
    }
    ends_.append() = constraints_.size();
  }
  if (rails != nullptr) rails->add(problem, constraints_);
  problem.constraints = constraints_;
}

void LineFinder::finish(const Problem& problem, std::span<Constraint> pairs, Grip* grips) const {
  const auto keep_grip = [&](std::size_t pair, const Constraint& constraint) {
    if (!pairs[pair].has(Constraint::coupled) || constraint.impulse <= 0) return;
    grips[pair] = {};
    if (problem.couplings.empty() || !constraint.has(Constraint::coupled)) return;
    const auto& [first, second, tangent] = problem.coupling(constraint).axes;
    if (const float total = first.impulse + second.impulse; total > 0)
      grips[pair] = {second.impulse / total, std::clamp(tangent.impulse / total, -100.0F, 100.0F)};
  };
  if (ends_.empty()) {
    for (std::size_t i = 0; problem.has(Constraint::coupled) && i < pairs.size(); ++i)
      keep_grip(i, pairs[i]);
    return;
  }
  std::size_t next = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Constraint& pair = pairs[i];
    float hardest = pair.impulse = pair.correction = 0;
    for (; next < ends_[i]; ++next) {
      const Constraint& part = constraints_[next];
      pair.impulse += part.impulse;
      pair.correction += part.correction;
      if (part.impulse < hardest) continue;
      hardest = part.impulse;
      pair.normal = part.normal;
      pair.gap = part.gap;
      keep_grip(i, part);
    }
  }
}

bool replace_stale_lines(Problem& problem) {
  bool replaced = false;
  for (Constraint& constraint : problem.constraints) {
    if (constraint.impulse <= 0 && !constraint.has(Constraint::link)) continue;
    const Vec2 move = problem.move(constraint);
    if (constraint.has(Constraint::link)) {
      const float limit =
          problem.state->rules.at({constraint.slot_a, constraint.slot_b}).max_distance;
      const double stretch = length(problem.offset(constraint) + DVec2(move)) - limit;
      if (stretch <= tolerance::touch * limit + constraint.slop ||
          constraint.has(Constraint::deep | Constraint::immovable))
        continue;
      set_link_line(problem, constraint, move);
      replaced = true;
      continue;
    }
    const float fast_move = tolerance::fast * (problem.stored(constraint.slot_a).width +
                                               problem.stored(constraint.slot_b).width);
    if ((constraint.has(Constraint::slow) && dot(move, move) <= fast_move * fast_move) ||
        constraint.has(Constraint::deep) || constraint.is_rail() ||
        !problem.state->settings.continuous)
      continue;

    const Obstacle obstacle = obstacle_of(problem, constraint);
    const DVec2 offset = problem.offset(constraint);
    const Nearest there = obstacle.nearest(offset + DVec2(move));
    if (there.distance <= tolerance::deep * problem.width(constraint) + constraint.slop) continue;
    const auto gap = static_cast<float>(obstacle.gap_along(offset, there.normal));
    Constraint fresh = constraint;
    if (gap >= -constraint.slop) {
      set_line(problem, fresh, there.normal, gap);
    } else {
      set_line_along(problem, fresh, move);
    }
    // Not worth another solution, and without one the moves may cross it.
    if (dot(constraint.normal, fresh.normal) > 0.9999F || fresh.has(Constraint::deep)) continue;
    constraint = fresh;
    replaced = true;
  }
  return replaced;
}

}  // namespace shove::detail
