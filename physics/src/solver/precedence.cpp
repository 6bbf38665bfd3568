#include "solver/precedence.hpp"

#include <algorithm>
#include <numeric>

#include "solver/couplings.hpp"

namespace shove::detail {
bool Precedence::find(const Problem& problem) {
  const State& state = *problem.state;
  const auto is_guarded = [&](const SolverBody& body) {
    return state.is(body.slot, Manner::guarded);
  };
  if (std::ranges::none_of(problem.bodies.subspan(1), is_guarded)) return false;
  all_ = problem.constraints;
  guards_.assign(all_.size(), {});
  statuses_.assign(problem.bodies.size(), Status::unguarded);
  waiting_.clear();
  const auto guard = [&](std::uint32_t body, bool fixed) {
    if (!fixed || !problem.yields(body)) return false;
    if (std::exchange(statuses_[body], Status::waiting) == Status::unguarded)
      waiting_.push_back(body);
    return true;
  };
  for (std::size_t i = 0; i < all_.size(); ++i) {
    const Constraint& pair = all_[i];
    if (pair.a != 0 && pair.b != 0)
      guards_[i] = {guard(pair.a, pair.has(Constraint::fixed_a)),
                    guard(pair.b, pair.has(Constraint::fixed_b))};
  }
  if (waiting_.empty()) return false;
  staged_.resize(all_.size());
  std::iota(staged_.begin(), staged_.end(), 0);
  graph_.build(problem, staged_);
  freedoms_.clear();
  loads_.clear();
  stage_ = 0;
  return true;
}

void Precedence::choose_ready() {
  const auto awaits_pusher = [&](std::uint32_t body) {
    return std::ranges::any_of(graph_.at(body), [&](std::uint32_t index) {
      const bool is_a = all_[index].a == body;
      const auto [own, others] = is_a ? guards_[index] : Guards{guards_[index].b, guards_[index].a};
      return others && !own && statuses_[is_a ? all_[index].b : all_[index].a] == Status::waiting;
    });
  };
  ready_.clear();
  // Bodies that still wait in the last stage are solved together, and block each other.
  if (++stage_ < tolerance::refinements)
    std::ranges::remove_copy_if(waiting_, std::back_inserter(ready_), awaits_pusher);
  if (ready_.empty()) ready_ = waiting_;
  for (const std::uint32_t body : ready_) statuses_[body] = Status::ready;
  std::erase_if(waiting_, [&](std::uint32_t body) { return statuses_[body] == Status::ready; });
}

void Precedence::gather_stage(const Problem& problem) {
  reached_ = ready_;
  is_reached_.assign(problem.bodies.size(), false);
  for (const std::uint32_t body : ready_) is_reached_[body] = true;
  staged_.clear();
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    const std::uint32_t body = reached_[next];
    for (const std::uint32_t index : graph_.at(body)) {
      const Constraint& constraint = all_[index];
      if ((guards_[index].a && statuses_[constraint.a] != Status::held) ||
          (guards_[index].b && statuses_[constraint.b] != Status::held))
        continue;
      const std::uint32_t other = constraint.a + constraint.b - body;
      if (body < other || !problem.yields(other)) staged_.push_back(index);
      if (!problem.yields(other) || is_reached_[other]) continue;
      is_reached_[other] = true;
      reached_.push_back(other);
    }
  }
  std::ranges::sort(staged_);
}

bool Precedence::begin_stage(Problem& problem) {
  if (waiting_.empty()) return false;
  choose_ready();
  gather_stage(problem);
  copies_.clear();

  for (const std::uint32_t index : staged_) copies_.append() = all_[index];
  problem.constraints = copies_;
  problem.gather_flags();
  return true;
}

void Precedence::hold(Problem& problem, std::uint32_t body) {
  statuses_[body] = Status::held;
  problem.held.push_back({body, problem.bodies[body].move});
  freedoms_.push_back({std::exchange(problem.bodies[body].inverse_mass, 0)});
  if (problem.rotors.empty()) return;
  problem.held.back().turn = problem.rotors[body].turn;
  freedoms_.back().inverse_inertia = std::exchange(problem.rotors[body].inverse_inertia, 0);
}

void Precedence::end_stage(Problem& problem) {
  const bool solved = problem.is_strained();
  for (const std::uint32_t body : ready_) hold(problem, body);
  for (std::size_t i = 0; i < staged_.size(); ++i) {
    Constraint& constraint = copies_[i];

    if (statuses_[constraint.a] == Status::held || statuses_[constraint.b] == Status::held)
      loads_.push_back({staged_[i], constraint.impulse});
    // The rounding that the stage left between two settled bodies must not stop either.
    if (solved && !problem.yields(constraint.a) && !problem.yields(constraint.b)) {
      const double margin = tolerance::at_rest * constraint.slop;
      constraint.gap += static_cast<float>(
          std::clamp(margin - clearance(problem, constraint, margin), 0.0, 4 * margin));
    }
    all_[staged_[i]] = constraint;
  }
  problem.restart();
  problem.constraints = all_;
  for (const std::uint32_t body : ready_) {
    for (const std::uint32_t index : graph_.at(body)) {
      Constraint& constraint = all_[index];
      constraint.set(Constraint::driven, true);

      if (!problem.yields(constraint.a) && !problem.yields(constraint.b))
        constraint.set(Constraint::immovable, true);
      constraint.set(Constraint::violated, problem.separation(constraint) < 0);
    }
  }
  problem.gather_flags();
}

void Precedence::finish(Problem& problem) {
  for (std::size_t i = 0; i < problem.held.size(); ++i) {
    problem.bodies[problem.held[i].body].inverse_mass = freedoms_[i].inverse_mass;
    if (!problem.rotors.empty())
      problem.rotors[problem.held[i].body].inverse_inertia = freedoms_[i].inverse_inertia;
  }
  problem.held.clear();
  for (const auto& [index, impulse] : loads_)
    all_[index].impulse = std::max(all_[index].impulse, impulse);
}

}  // namespace shove::detail
