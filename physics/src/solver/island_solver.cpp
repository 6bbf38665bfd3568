#include "solver/island_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "narrow/turning.hpp"
#include "solver/limits.hpp"
#include "solver/push_log.hpp"
#include "solver/small_jam.hpp"

namespace shove::detail {
namespace {

constexpr int max_redraws = 3;
using tolerance::last_round;

/// A crowd costs too much to solve many times over.
constexpr int last_crowd_round = 3;
/// In an exact solution, a row with less of the pusher's load than this only brushes.
constexpr float least_crushing_share = 0.02F;

bool is_crowd(const Problem& problem) {
  std::size_t pushing = 0;
  return std::ranges::any_of(problem.rows, [&](const Row& row) {
    pushing += row.load > 0 ? 1 : 0;
    return pushing > tolerance::max_jam_rows;
  });
}

bool has_far_reach(const Problem& problem) {
  return problem.movers.size() <= tolerance::far_jam_bodies &&
         std::ranges::any_of(problem.movers.subspan(1),
                             [&](const Mover& mover) { return is_very_fast(problem, mover); });
}

/// Calls `visit` with each island's index. Islands of one size follow each other, so that a
/// processor can foresee where their loops end. `next` is scratch.
void for_each_by_size(const Frame& frame, const Batch& batch, Buffer<std::uint32_t>& next,
                      auto visit) {
  std::array<std::uint32_t, 8> firsts{};
  firsts.fill(none);
  next.resize(batch.end_island - batch.first_island);
  for (std::uint32_t i = batch.end_island; i-- > batch.first_island;) {
    const std::size_t size = frame.islands[i].end_pair - frame.islands[i].first_pair;
    next[i - batch.first_island] = std::exchange(firsts[std::min(size, firsts.size()) - 1], i);
  }
  for (const std::uint32_t first : firsts) {
    for (std::uint32_t i = first; i != none; i = next[i - batch.first_island]) visit(i);
  }
}

}  // namespace

std::vector<Request>* IslandSolver::requests_until(int round) {
  return round_ < round ? &requests : nullptr;
}

/// Rule 5 to the letter, if that disturbs nothing else.
inline bool IslandSolver::push_lone_pair(Row& row) {
  if (!row.plain() || row.mass == 0) return false;
  const Gap moved = problem_.pairs[row.pair].moved;
  const float load = std::max(-moved.distance, 0.0F) * row.mass;
  Mover& a = problem_.movers[row.a];
  Mover& b = problem_.movers[row.b];
  a.move -= moved.normal * (load * a.inverse_mass);
  b.move += moved.normal * (load * b.inverse_mass);
  bool disturbed = false;
  for (const Row& other : problem_.rows) disturbed |= (&other != &row) & (problem_.room(other) < 0);
  if (disturbed) {
    a.move = a.own;
    b.move = b.own;
    return false;
  }
  row.normal = moved.normal;
  row.load = load;
  if (problem_.log != nullptr) problem_.log->pushed(problem_, row, load, Stage::push, 0);
  return true;
}

IslandSolver::Outcome IslandSolver::solve_rows(bool may_redraw) {
  for (int redraws = 0;; ++redraws) {
    if (!passes_.solve(problem_)) {
      bool solved = false;
      bool exact = problem_.movers.size() <= tolerance::small_jam_bodies || !is_crowd(problem_);
      if (!exact && has_far_reach(problem_)) {
        // Passes spread a very fast body's push over much that it will never reach.
        for (Row& row : problem_.rows) row.load = std::min(row.load, row.last_load);
        exact = true;
      }
      if (exact) {
        logged(problem_, Stage::jam,
               [&] { solved = jam_.solve(problem_, launch_limit(problem_)); });
      }
      if (!solved) return Outcome::crowd;
    }
    if (!may_redraw || redraws == max_redraws || !redraw_stale_rows(problem_))
      return Outcome::together;
    seams_.smooth(problem_);
  }
}

IslandSolver::Outcome IslandSolver::solve_together(bool may_redraw) {
  Outcome outcome = solve_rows(may_redraw);
  // A fast body that hits anything has a general row.
  if (outcome == Outcome::crowd && general_ && curbs_.apply(problem_)) {
    outcome = solve_rows(may_redraw);
    curbs_.lift(problem_);
  }
  return outcome;
}

bool IslandSolver::ask_about_burials(const Frame& frame) {
  const State& state = *problem_.state;
  const std::size_t before = requests.size();
  for (const Row& row : problem_.rows) {
    if ((row.marks & Mark::buried) == 0 || problem_.pairs[row.pair].role != Role::solid) continue;
    const std::uint32_t slot = problem_.movers[row.a + row.b].slot;
    if (-row.gap > state.bodies[slot].width / 4 &&
        !std::ranges::binary_search(frame.unburied, slot)) {
      requests.push_back({Request::Need::unbury, slot});
    }
  }
  return requests.size() > before;
}

void IslandSolver::ask_to_wake(const Frame& frame, const Batch& batch, std::span<const Row> drawn) {
  if (round_ >= last_round) return;
  const State& state = *problem_.state;
  for (const std::uint32_t i : std::span(&frame.notable[batch.first_pair], batch.notable_count)) {
    const Pair& pair = problem_.pairs[i];
    if (pair.load <= 0 || (drawn[i].marks & Mark::at_sleeper) == 0) continue;
    const std::uint32_t sleeper = pair.moves(pair.mover_a) ? pair.b : pair.a;
    const Mover& waker = frame.movers[std::max(pair.mover_a, pair.mover_b)];
    const float sweep =
        state.bodies[waker.slot].turning
            ? sweep_of(state, waker.slot, frame.turns[state.strides[waker.slot]].solved)
            : 0;
    const float push = std::max(2 * waker.middle * length(waker.own), length(waker.move)) -
                       std::min(drawn[i].gap, 0.0F) + sweep;
    const float widths =
        frame.islands[pair.island].crowd ? tolerance::wholesale_slack : tolerance::far_reach;
    requests.push_back({Request::Need::wake, sleeper,
                        std::min(1.25F * push, widths * state.bodies[sleeper].width)});
  }
}

void IslandSolver::finish_moves(Outcome outcome) {
  problem_.crowd = outcome == Outcome::crowd;
  std::vector<Request>* const asking =
      requests_until(problem_.crowd ? last_crowd_round : last_round);
  if (problem_.crowd) {
    crowd_.solve(problem_);
    logged(problem_, Stage::limit, [&] { limit_crowd(problem_, asking); });
  } else {
    if (!needs_limits(problem_)) return;
    logged(problem_, Stage::limit, [&] { limit_together(problem_, asking); });
    if (outcome == Outcome::pair) return;
  }
  logged(problem_, Stage::wall, [&] { jam_.hold_walls(problem_); });
  logged(problem_, Stage::limit, [&] { limit_held(problem_, asking); });
}

IslandSolver::Outcome IslandSolver::solve_plain() {
  std::size_t violated = 0;
  std::size_t index_sum = 0;
  for (std::size_t i = 0; i < problem_.rows.size() && violated < 2; ++i) {
    const auto is_violated = static_cast<std::size_t>(problem_.room(problem_.rows[i]) < 0);
    violated += is_violated;
    index_sum += is_violated * i;
  }
  if (violated == 0) return Outcome::untouched;
  const Outcome outcome = violated == 1 && push_lone_pair(problem_.rows[index_sum])
                              ? Outcome::pair
                              : solve_together(problem_.state->settings.continuous);
  finish_moves(outcome);
  return outcome;
}

/// The coupled stage's turns are only right to first order. So the moves are solved again with the
/// turns made, and if no moves fit, with less of them. Without any, the start always fits.
IslandSolver::Outcome IslandSolver::solve_coupled(Frame& frame) {
  coupled_.solve(problem_, frame);
  const std::size_t earlier_requests = requests.size();
  Outcome outcome = Outcome::together;
  for (const float share : {1.0F, 0.5F, 0.2F, 0.0F}) {
    requests.resize(earlier_requests);
    coupled_.make_turns(problem_, frame, share);
    survey_rows(problem_);
    outcome = solve_together(false);
    coupled_.restore_own_moves(problem_);
    finish_moves(outcome);
    // A move cut short for want of reach does not count: the island will be solved again.
    if (requests.size() > earlier_requests || coupled_.fits(problem_, outcome == Outcome::crowd))
      break;
  }
  coupled_.finish(problem_, frame);
  return outcome;
}

inline bool IslandSolver::solve_calm(const RowCensus& census, std::uint32_t island) {
  if (!census.may_be_calm()) return false;
  const bool lone = census.likely != 0 && (census.likely & (census.likely - 1)) == 0 &&
                    push_lone_pair(problem_.rows[std::countr_zero(census.likely)]);
  if (!lone && !solve_small_jam(problem_, census.likely)) {
    problem_.restart();
    return false;
  }
  float overreach = 0;
  float haste = 0;
  MassRange masses;
  for (const Mover& mover : problem_.movers.subspan(1)) {
    overreach = std::max(overreach, mover.overreach());
    const float slow_move = tolerance::fast * problem_.state->bodies[mover.slot].width;
    haste = std::max(haste, std::max(dot(mover.move, mover.move), dot(mover.own, mover.own)) -
                                slow_move * slow_move);
    masses.add(mover);
  }
  problem_.masses = masses;
  const Settings& settings = problem_.state->settings;
  if (!lone && haste > 0 && settings.continuous && redraw_stale_rows(problem_)) {
    seams_.smooth(problem_);
    problem_.restart();
    if (problem_.log != nullptr) problem_.log->restart_from(Stage::push);
    return false;
  }
  if (overreach > 0) {
    survey_rows(problem_);
    finish_moves(lone ? Outcome::pair : Outcome::together);
  }
  if (!lone) crush_.find(problem_, island, least_crushing_share, pins);
  return true;
}

inline void IslandSolver::solve_island(Frame& frame, std::uint32_t island, std::span<Row> drawn) {
  const State& state = *problem_.state;
  problem_.rows = drawn;
  RowCensus census = census_of(problem_);
  general_ = (census.marks & Mark::undrawn) != 0;
  if (general_) {
    draw_general_rows(problem_, general_rows_);
    census = recount(problem_);
    census.may_have_seams |= has_compounds(problem_);
  }
  const bool coupled = state.any_coupled && is_coupled(problem_);
  if (!coupled && (census.marks & Mark::violated) == 0) return;
  if ((census.marks & Mark::buried) != 0 && round_ < last_round && ask_about_burials(frame)) return;
  if (census.may_have_seams) {
    seams_.smooth(problem_);
    if (census.may_be_calm()) census = recount(problem_);
  }
  if (coupled || !solve_calm(census, island)) {
    if (census.few || census.may_have_seams) survey_rows(problem_);
    const Outcome outcome = coupled ? solve_coupled(frame) : solve_plain();
    if (outcome >= Outcome::together)
      crush_.find(problem_, island, outcome == Outcome::crowd ? 0 : least_crushing_share, pins);
    frame.islands[island].crowd = outcome == Outcome::crowd;
    problem_.least_launch = 0;
  }
  if (general_) keep_hardest_pushes(problem_, drawn);
}

void IslandSolver::solve(const State& state, Frame& frame, const Batch& batch, std::span<Row> drawn,
                         int round, PushLog* log) {
  round_ = round;
  problem_.state = &state;
  problem_.pairs = {&frame.pairs[batch.first_pair], drawn.size()};
  problem_.log = log;
  for_each_by_size(frame, batch, order_, [&](std::uint32_t index) {
    const Island& island = frame.islands[index];
    problem_.movers = frame.movers_of(island);
    if (log != nullptr) log->begin_island(index);
    solve_island(
        frame, index,
        drawn.subspan(island.first_pair - batch.first_pair, island.end_pair - island.first_pair));
  });
}

}  // namespace shove::detail
