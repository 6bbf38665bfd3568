#include "solver/island_solver.hpp"

#include <algorithm>

#include "solver/push_log.hpp"
#include "solver/rows.hpp"

namespace shove::detail {
namespace {

constexpr int max_redraws = 3;
constexpr std::size_t streams = 4;
/// Large islands begin with this much of the last step's pushes. More, and crowds ripple.
constexpr float warm_start = 0.8F;
/// A crowd costs too much to solve many times over.
constexpr int crowd_rounds = 3;

/// The fraction of its move that keeps a mover within its reach.
float fraction_in_reach(const Mover& mover) {
  const float radius = mover.reach_radius;
  float fraction = 1;
  for (const int axis : {0, 1}) {
    const float edge = mover.own[axis] * 0.5F + (mover.move[axis] > 0 ? radius : -radius);
    if (std::abs(mover.move[axis]) > std::abs(edge)) {
      fraction = std::min(fraction, edge / mover.move[axis]);
    }
  }
  return std::max(fraction, 0.0F);
}

}  // namespace

void IslandSolver::log_push(const Row& row, float load, int iteration) const {
  if (load == 0) return;
  const Pair& pair = problem_.pairs[row.pair];
  problem_.log->shared(pair.a, pair.b,
                       {Stage::push, iteration, row.normal, load / row.mass,
                        problem_.movers[row.a].inverse_mass * row.mass,
                        problem_.movers[row.b].inverse_mass * row.mass});
}

inline void IslandSolver::push(Row& row, float load, int iteration) {
  Mover& a = problem_.movers[row.a];
  Mover& b = problem_.movers[row.b];
  row.load += load;
  a.move -= row.normal * (load * a.inverse_mass);
  b.move += row.normal * (load * b.inverse_mass);
  if (problem_.log != nullptr) log_push(row, load, iteration);
}

/// Rule 5 to the letter, if that disturbs nothing else.
bool IslandSolver::push_lone_pair(Row& row) {
  const Gap moved = problem_.pairs[row.pair].moved;
  if (!row.plain || row.mass == 0) return false;
  const Row line = row;
  row.normal = moved.normal;
  push(row, std::max(-moved.distance, 0.0F) * row.mass, 0);
  const bool disturbed = std::ranges::any_of(
      problem_.rows, [&](const Row& other) { return &other != &row && problem_.room(other) < 0; });
  if (disturbed) row = line;
  return !disturbed;
}

/// Returns by how much the largest push exceeded what counts as none.
template <bool Logged>
float IslandSolver::run_pass(int iteration) {
  Mover* const movers = problem_.movers.data();
  float unrest = 0;
  const auto relax = [&](Row& row) {
    Mover& a = movers[row.a];
    Mover& b = movers[row.b];
    const Vec2 normal = row.normal;
    const Vec2 move_a = a.move;
    const Vec2 move_b = b.move;
    const float depth = -(row.gap + dot(normal, move_b - move_a));
    const float wanted = row.load + depth * row.mass;
    // The positive part, in a form that compilers do not turn into a branch.
    const float total = 0.5F * (wanted + std::abs(wanted));
    const float load = total - row.load;
    const float taken_back = -load * (a.inverse_mass + b.inverse_mass);
    unrest = std::max(unrest, std::max(depth, taken_back) - 0.1F * row.slop);
    row.load = total;
    a.move = move_a - normal * (load * a.inverse_mass);
    b.move = move_b + normal * (load * b.inverse_mass);
    if constexpr (Logged) log_push(row, load, iteration);
  };
  // Neighbouring rows share a body, so each would wait for the last. Rows far apart run side by
  // side.
  const std::span<Row> rows = problem_.rows;
  const std::size_t stretch = rows.size() > tolerance::max_jam_rows ? rows.size() / streams : 0;
  for (std::size_t i = 0; i < stretch; ++i) {
    for (std::size_t stream = 0; stream < streams; ++stream) relax(rows[stream * stretch + i]);
  }
  for (Row& row : rows.subspan(streams * stretch)) relax(row);
  return unrest;
}

/// Projected Gauss-Seidel with true masses. True if it converged.
bool IslandSolver::run_passes() {
  const State& state = *problem_.state;
  for (Mover& mover : problem_.movers) mover.move = mover.own;
  for (Row& row : problem_.rows) row.load = 0;
  if (problem_.log != nullptr) problem_.log->restart_from(Stage::push);

  int iteration = 0;
  const bool large = problem_.movers.size() > tolerance::small_jam_bodies;
  if (large) {
    for (Row& row : problem_.rows) {
      const std::uint32_t contact = problem_.pairs[row.pair].contact;
      if (contact == none || !row.plain || row.mass == 0) continue;
      push(row, warm_start * state.contacts[contact].load, iteration);
    }
    ++iteration;
  }
  // A small island that one pass does not settle is solved sooner by the jam stage.
  const int passes = large ? state.settings.iterations : std::min(state.settings.iterations, 2);
  for (int pass = 0; pass < passes; ++pass, ++iteration) {
    const float unrest =
        problem_.log != nullptr ? run_pass<true>(iteration) : run_pass<false>(iteration);
    if (unrest <= 0) return true;
  }
  return false;
}

float IslandSolver::launch_limit() const {
  float move = 0;
  float depth = 0;
  for (const Mover& mover : problem_.movers) move = std::max(move, dot(mover.own, mover.own));
  for (const Row& row : problem_.rows) depth = std::max(depth, -row.gap);
  return std::max(
      tolerance::launch_per_move * std::sqrt(move) + tolerance::launch_per_depth * depth,
      problem_.least_launch);
}

IslandSolver::Outcome IslandSolver::solve_together(bool may_redraw) {
  for (int redraws = 0;; ++redraws) {
    if (!run_passes()) {
      const auto pushing = static_cast<std::size_t>(
          std::ranges::count_if(problem_.rows, [](const Row& row) { return row.load > 0; }));
      bool solved = false;
      if (pushing <= tolerance::max_jam_rows ||
          problem_.movers.size() <= tolerance::small_jam_bodies) {
        logged(problem_, Stage::jam, [&] { solved = jam_.solve(problem_, launch_limit()); });
      }
      if (!solved) return Outcome::crowd;
    }
    if (!may_redraw || redraws == max_redraws || !redraw_stale_rows(problem_))
      return Outcome::together;
    seams_.smooth(problem_);
  }
}

bool IslandSolver::ask_about_burials(const Frame& frame) {
  const State& state = *problem_.state;
  const std::size_t before = requests.size();
  for (const Row& row : problem_.rows) {
    if ((row.a != 0 && row.b != 0) || !row.deep || problem_.pairs[row.pair].role != Role::solid)
      continue;
    const std::uint32_t slot = problem_.movers[row.a + row.b].slot;
    const Body& body = state.bodies[slot];
    if (-row.gap > body.width / 4 && !frame.strides[body.stride].checked_for_burial) {
      requests.push_back({Request::Need::unbury, slot});
    }
  }
  return requests.size() > before;
}

void IslandSolver::ask_to_wake(const Row& row) {
  const Pair& pair = problem_.pairs[row.pair];
  const Mover& waker = problem_.movers[pair.mover_a + pair.mover_b];
  const float push = std::max(length(waker.own), length(waker.move)) - std::min(row.gap, 0.0F) +
                     problem_.least_launch / tolerance::launch_per_move;
  requests.push_back({Request::Need::wake, pair.mover_a == 0 ? pair.a : pair.b, 1.25F * push});
}

/// Every row allows the start and the solution, and so all between: a shorter move is safe too.
void IslandSolver::limit_together(bool may_ask) {
  float furthest = 0;
  bool in_reach = true;
  const bool bad_start = std::ranges::any_of(problem_.rows, &Row::deep);
  for (const Mover& mover : problem_.movers) {
    furthest = std::max(furthest, dot(mover.move, mover.move));
    in_reach &= mover.overreach() <= 0;
  }
  if (in_reach && !bad_start) return;
  float fraction = furthest > 0 ? std::min(launch_limit() / std::sqrt(furthest), 1.0F) : 1;
  for (Mover& mover : problem_.movers) mover.move *= fraction;
  fraction = 1;
  for (const Mover& mover : problem_.movers) {
    if (mover.overreach() <= 0) continue;
    fraction = std::min(fraction, fraction_in_reach(mover));
    if (may_ask) {
      requests.push_back(
          {Request::Need::slack, mover.slot, 2 * (mover.slack() + mover.overreach())});
    }
  }
  for (Mover& mover : problem_.movers) mover.move *= fraction;
}

void IslandSolver::limit_each(bool may_ask, float limit) {
  for (std::uint32_t i = 1; i < problem_.movers.size(); ++i) {
    Mover& mover = problem_.movers[i];
    if (dot(mover.move, mover.move) > limit * limit) mover.move *= limit / length(mover.move);
    const float overreach = mover.overreach();
    if (overreach <= 0) continue;
    if (may_ask && overreach > problem_.state->bodies[mover.slot].width / 2) {
      const float slack = std::min(2 * (mover.slack() + overreach), limit);
      if (slack > mover.slack()) requests.push_back({Request::Need::slack, mover.slot, slack});
    }
    mover.move *= fraction_in_reach(mover);
  }
}

/// Nearly always false, and then the last stages have nothing to do.
bool IslandSolver::needs_limits() const {
  float excess = 0;
  for (const Mover& mover : problem_.movers) excess = std::max(excess, mover.overreach());
  for (const Row& row : problem_.rows) {
    excess =
        std::max(excess, std::max(-problem_.room(row) - row.slop, static_cast<float>(row.deep)));
  }
  return excess > 0;
}

void IslandSolver::finish_moves(Outcome outcome, int round) {
  const bool may_ask = round + 1 < tolerance::max_rounds;
  if (outcome != Outcome::crowd) {
    if (!needs_limits()) return;
    logged(problem_, Stage::limit, [&] { limit_together(may_ask); });
    if (outcome == Outcome::pair) return;
    logged(problem_, Stage::wall, [&] { jam_.hold_walls(problem_); });
    logged(problem_, Stage::limit, [&] { limit_each(may_ask, max_magnitude); });
    return;
  }
  crowd_.solve(problem_);
  logged(problem_, Stage::limit, [&] {
    for (std::uint32_t i = 1; i < problem_.movers.size(); ++i) {
      Mover& mover = problem_.movers[i];
      if (problem_.is_unstoppable(i)) mover.move = only_stopped(mover.own, mover.move, 0);
    }
  });
  logged(problem_, Stage::wall, [&] { jam_.hold_walls(problem_); });
  logged(problem_, Stage::limit, [&] { limit_each(round < crowd_rounds, launch_limit()); });
}

IslandSolver::Outcome IslandSolver::solve_plain(int round) {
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
  finish_moves(outcome, round);
  return outcome;
}

/// The coupled stage's turns are only right to first order. So the moves are solved again with the
/// turns made, and if no moves fit, with less of them. Without any, the start always fits.
IslandSolver::Outcome IslandSolver::solve_coupled(Frame& frame, int round) {
  coupled_.solve(problem_, frame);
  const std::size_t earlier_requests = requests.size();
  Outcome outcome = Outcome::together;
  for (const float share : {1.0F, 0.5F, 0.2F, 0.0F}) {
    requests.resize(earlier_requests);
    coupled_.make_turns(problem_, frame, share);
    outcome = solve_together(false);
    coupled_.restore_own_moves(problem_);
    finish_moves(outcome, round);
    // A move cut short for want of reach does not count: the island will be solved again.
    if (requests.size() > earlier_requests || coupled_.fits(problem_, outcome == Outcome::crowd))
      break;
  }
  coupled_.finish(problem_, frame);
  return outcome;
}

void IslandSolver::solve(const State& state, Frame& frame, std::uint32_t island, int round,
                         PushLog* log) {
  Problem& problem = problem_;
  problem.state = &state;
  problem.movers = frame.movers_of(frame.islands[island]);
  problem.pairs = frame.pairs_of(frame.islands[island]);
  problem.first_pair = frame.islands[island].first_pair;
  problem.log = log;
  problem.least_launch = 0;
  if (log != nullptr) log->begin_island(island);
  const RowCensus census = build_rows(problem);
  const bool coupled = state.any_coupled && is_coupled(problem);
  if (!coupled && !census.any_violated) return;
  const bool may_ask = round + 1 < tolerance::max_rounds;
  if (census.any_deep && may_ask && ask_about_burials(frame)) return;
  if (census.may_have_seams) seams_.smooth(problem);

  const Outcome outcome = coupled ? solve_coupled(frame, round) : solve_plain(round);
  if (outcome >= Outcome::together)
    crush_.find(problem, island, outcome == Outcome::crowd ? 0 : 0.02F, pins);
  for (const Row& row : problem.rows) {
    Pair& pair = problem.pairs[row.pair];
    if (row.load >= pair.load) pair.push_normal = row.normal;
    pair.load = std::max(pair.load, row.load);
    if (pair.with_sleeper && row.load > 0 && may_ask) ask_to_wake(row);
  }
}

}  // namespace shove::detail
