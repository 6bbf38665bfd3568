#include "solver/island_solver.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "narrow/turning.hpp"
#include "solver/couplings.hpp"
#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

using tolerance::last_round;

constexpr int most_line_changes = 3;
/// A crowd costs too much to solve many times over.
constexpr int last_crowd_round = 3;
/// With more constraints a body than this, it is a pile, whose swept boxes grow only step by step.
constexpr std::size_t pile_density = 16;
/// In an exact solution, a contact with less of the pusher's load than this only brushes.
constexpr float least_exact_share = 0.02F;

/// Calls `visit` with each island's index. Islands of one size follow each other, so that a
/// processor can foresee where their loops end. `next` is scratch.
void for_each_by_size(const Frame& frame, const Batch& batch, Buffer<std::uint32_t>& next,
                      auto visit) {
  std::array<std::uint32_t, 8> firsts{};
  firsts.fill(none);
  next.resize(batch.end_island - batch.first_island);
  for (std::uint32_t i = batch.end_island; i-- > batch.first_island;) {
    const std::size_t size = frame.islands[i].end_constraint - frame.islands[i].first_constraint;
    next[i - batch.first_island] = std::exchange(firsts[std::min(size, firsts.size()) - 1], i);
  }
  for (const std::uint32_t first : firsts) {
    for (std::uint32_t i = first; i != none; i = next[i - batch.first_island]) visit(i);
  }
}

/// The kernels measure bodies where they stand.
void unprepare_detours(const Problem& problem) {
  for (Constraint& constraint : problem.constraints) {
    for (const std::uint32_t slot : {constraint.slot_a, constraint.slot_b}) {
      if (problem.start_of(slot) != problem.stored(slot).position)
        constraint.set(Constraint::general | Constraint::unprepared, true);
    }
  }
}

}  // namespace

bool IslandSolver::ask_to_depenetrate() {
  const std::size_t before = requests.size();
  for (const Constraint& constraint : problem_.constraints) {
    if (!constraint.has(Constraint::deep) || !constraint.has(Constraint::at_wall) ||
        constraint.has(Constraint::link))
      continue;
    const std::uint32_t slot = problem_.bodies[constraint.a + constraint.b].slot;
    const float gap =
        constraint.has(Constraint::lenient) ? constraint.moved.distance : constraint.gap;
    if (-gap > problem_.stored(slot).width / 4 &&
        !std::ranges::binary_search(problem_.frame->depenetrated, slot)) {
      requests.push_back({Request::Need::depenetrate, slot});
    }
  }
  return requests.size() > before;
}

inline bool IslandSolver::prepare() {
  problem_.rotors.clear();
  problem_.couplings.clear();
  if (problem_.frame->any_detour) unprepare_detours(problem_);
  problem_.gather_flags();
  lines_.prepare(problem_, rails_);
  if (problem_.has(Constraint::unprepared) ||
      problem_.state->uses(Manner::soft | Manner::eased | Manner::railed))
    problem_.gather_flags();
  if (!problem_.is_strained()) return false;
  if (problem_.has(Constraint::deep) && problem_.has(Constraint::at_wall) &&
      context_.round < last_round && ask_to_depenetrate())
    return false;
  if (problem_.has(Constraint::at_wall | Constraint::part_bits)) seams_.smooth(problem_);
  if (problem_.has(Constraint::coupled)) prepare_rotors(problem_);
  any_nudged_ = !problem_.frame->nudged.empty() &&
                std::ranges::any_of(problem_.bodies.subspan(1), [&](const SolverBody& body) {
                  return problem_.is_nudged(body);
                });
  if (any_nudged_) {
    // Its move may be cut, which a lone pair's own MTV does not allow for.
    for (Constraint& constraint : problem_.constraints) constraint.set(Constraint::off_mtv, true);
  }
  return true;
}

inline std::int64_t IslandSolver::direct_budget() const {
  if (problem_.bodies.size() <= tolerance::small_island_bodies) return tolerance::small_island_work;
  std::size_t likely = 0;
  for (const Constraint& constraint : problem_.constraints) {
    likely += constraint.has(Constraint::violated | Constraint::warm) ? 1 : 0;
    if (likely > tolerance::most_exact_pushes) return 0;
  }
  return tolerance::work_per_constraint * static_cast<std::int64_t>(tolerance::most_exact_pushes);
}

inline void IslandSolver::slow_flipping_bodies(std::uint32_t island) {
  slowed_.clear();
  if (island != none) relax(problem_, island, relaxed, slowed_);
  if (!slowed_.empty()) projection_.slow_down(problem_, slowed_);
}

// Most islands are one pair, for which the calls would cost a twentieth of the step.
[[gnu::always_inline]] inline bool IslandSolver::solve_exactly(std::uint32_t island) {
  using Result = DirectSolver::Result;
  std::int64_t budget = direct_budget();
  if (budget == 0) return false;
  const std::int64_t reserve = budget / 2;
  Result result = direct_.solve(problem_, budget);
  for (int changes = 0; changes < most_line_changes && result > Result::lone_pair &&
                        budget > reserve && replace_stale_lines(problem_);
       ++changes) {
    seams_.smooth(problem_);
    problem_.restart();
    result = direct_.solve(problem_, budget);
  }
  if (result == Result::too_large) {
    problem_.restart();
    return false;
  }
  if (problem_.log != nullptr) {
    problem_.log->exact(problem_, result == Result::lone_pair ? Stage::push
                                  : problem_.rotors.empty()   ? Stage::jam
                                                              : Stage::coupled);
  }
  // A hard island gets few rounds, and then its bodies move less than they wished.
  const std::int64_t spent = 2 * reserve - budget;
  const bool may_ask =
      context_.round < last_round && spent * context_.round < tolerance::round_work;
  projection_.after_exact(problem_, result, may_ask ? &requests : nullptr);
  if (rails_.snap(problem_)) projection_.keep_all_apart(problem_);
  if (result > Result::block || !problem_.rotors.empty() || any_nudged_)
    slow_flipping_bodies(island);
  for (const Constraint& constraint : problem_.constraints) {
    if (may_ask) ask_to_wake(constraint, tolerance::far_sweep);
  }
  if (result != Result::lone_pair) least_crushing_share_ = least_exact_share;
  return true;
}

void IslandSolver::solve_crowd(std::uint32_t island) {
  if (!problem_.rotors.empty()) prepare_couplings(problem_);
  iterative_.arrange(problem_, hard_);
  curbs_.apply(problem_);
  if (problem_.log != nullptr) problem_.log->net(problem_, Stage::limit);
  // Infinite masses stop each other first, so that the crowd sees how they really move.
  immovable_.clear();
  for (const std::uint32_t index : hard_) {
    if (problem_.constraints[index].has(Constraint::immovable)) immovable_.append() = index;
  }
  for (const std::uint32_t index : immovable_) problem_.constraints[index].impulse = 0;
  if (!immovable_.empty()) direct_.project(problem_, immovable_);
  const auto stopped = std::ranges::remove_if(
      immovable_, [&](std::uint32_t index) { return problem_.constraints[index].impulse == 0; });
  immovable_.resize(immovable_.size() - stopped.size());
  if (problem_.log != nullptr) problem_.log->net(problem_, Stage::wall);

  iterative_.solve(problem_, context_.pool);
  for (const std::uint32_t index : immovable_) problem_.constraints[index].mark_as_pushing();
  const bool is_pile = problem_.constraints.size() > pile_density * problem_.bodies.size();
  const bool may_ask = context_.round < last_crowd_round;
  projection_.after_approximate(problem_, hard_, direct_,
                                may_ask && !is_pile ? &requests : nullptr);
  if (rails_.snap(problem_)) projection_.keep_apart(problem_, hard_);
  // A small jam that has outrun the direct solver's budget moves less rather than overlap.
  if (problem_.bodies.size() <= tolerance::small_island_bodies)
    projection_.keep_all_apart(problem_);
  slow_flipping_bodies(island);
  for (const std::uint32_t index : hard_) {
    if (may_ask) ask_to_wake(problem_.constraints[index], tolerance::wholesale_slack);
  }
  if (!hard_.empty()) least_crushing_share_ = 0;
}

[[gnu::always_inline]] inline void IslandSolver::solve_constraints(std::uint32_t island) {
  least_crushing_share_.reset();
  if (!solve_exactly(island)) solve_crowd(island);
}

void IslandSolver::solve_guarded_bodies() {
  while (precedence_.begin_stage(problem_)) {
    // Only the guarded bodies keep what a stage does, and only that is logged.
    problem_.log = nullptr;
    if (problem_.is_strained()) solve_constraints(none);
    problem_.log = context_.log;
    precedence_.end_stage(problem_);
  }
}

[[gnu::always_inline]] inline void IslandSolver::ask_to_wake(const Constraint& constraint,
                                                             float widths) {
  if (!constraint.at_sleeper() || constraint.impulse <= 0) return;
  const std::uint32_t sleeper = constraint.a == 0 ? constraint.slot_a : constraint.slot_b;
  const std::uint32_t index = constraint.a + constraint.b;
  const SolverBody& waker = problem_.bodies[index];
  float push = std::max(2 * waker.middle * length(waker.predicted), length(waker.move)) -
               std::min(constraint.gap, 0.0F);
  if (!problem_.rotors.empty()) {
    const Rotor& rotor = problem_.rotors[index];
    push +=
        static_cast<float>(std::max(std::abs(rotor.turn), std::abs(rotor.predicted)) * rotor.rim);
  }
  requests.push_back({Request::Need::wake, sleeper,
                      std::min(1.25F * push, widths * problem_.stored(sleeper).width)});
}

void IslandSolver::store_turns(Frame& frame) const {
  for (std::uint32_t i = 1; i < problem_.rotors.size(); ++i) {
    const Rotor& rotor = problem_.rotors[i];
    if (rotor.turn == rotor.predicted) continue;
    frame.turns[problem_.state->awake_indices[problem_.bodies[i].slot]].solved =
        static_cast<float>(rotor.turn / radians_per_degree);
  }
}

inline void IslandSolver::solve_island(Frame& frame, std::uint32_t island) {
  const std::span<Constraint> pairs = frame.constraints_of(frame.islands[island]);
  problem_.bodies = frame.bodies_of(frame.islands[island]);
  problem_.constraints = pairs;
  if (!prepare()) {
    for (Constraint& pair : pairs) pair.impulse = pair.correction = 0;
    return;
  }
  if (problem_.log != nullptr) problem_.log->begin_island(island, problem_);

  const bool guarded = problem_.state->uses(Manner::guarded) && precedence_.find(problem_);
  if (guarded) solve_guarded_bodies();
  solve_constraints(island);
  if (guarded) precedence_.finish(problem_);
  if (least_crushing_share_) crush_.find(problem_, island, *least_crushing_share_, pins);
  store_turns(frame);
  lines_.finish(
      problem_, pairs,
      frame.grips.data() + (frame.grips.empty() ? 0 : frame.islands[island].first_constraint));
}

void IslandSolver::solve(const State& state, Frame& frame, const Batch& batch,
                         const Context& context) {
  context_ = context;
  problem_.state = &state;
  problem_.frame = &frame;
  problem_.log = context.log;
  for_each_by_size(frame, batch, order_, [&](std::uint32_t index) { solve_island(frame, index); });
}

}  // namespace shove::detail
