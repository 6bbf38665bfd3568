#include "step/robust.hpp"

#include <cmath>

#include "broad/pair_lists.hpp"
#include "narrow/turning.hpp"
#include "solver/clearance.hpp"
#include "solver/link.hpp"
#include "step/bounce.hpp"
#include "step/breakage.hpp"
#include "step/constraints.hpp"
#include "step/depenetration.hpp"
#include "step/predict.hpp"

namespace shove::detail {

bool RobustSolver::lift_buried_bodies() {
  outran_.clear();
  for (const std::uint32_t id : select(prepared_, reason::buried, ids_)) {
    const std::uint32_t slot = state_.table[id].b;
    const Body& body = state_.bodies[slot];
    if (-state_.table.lane(id).gap() > body.width / 4 && body.inverse_mass > 0 &&
        state_.awake_indices[slot] != none)
      outran_.insert(slot);
  }
  bool lifted = false;
  for (const std::uint32_t slot : outran_) {
    AwakeBody& awake = frame_.awake[state_.awake_indices[slot]];
    if (!depenetrate(state_, awake, near_, log_)) continue;
    lifted = true;

    const float slack = awake.slack();
    awake.middle = 0.5F;
    awake.sweep_radius = 0;
    state_.step_bodies[slot].start = awake.start;
    growth_.widen(slot, slack);
  }
  growth_.admit();
  return lifted;
}

void RobustSolver::prepare_links() {
  ids_.clear();
  links_.clear();
  state_.table.for_each_link([&](std::uint32_t id) {
    const ConstraintKey& key = state_.table[id];
    (std::min(state_.awake_indices[key.a], state_.awake_indices[key.b]) != none ? links_ : ids_)
        .append() = id;
  });
  for (const std::uint32_t id : ids_) remove_constraint(state_, id);
  sort_constraints(state_, links_);
  for (const std::uint32_t id : links_) prepare_link(state_, id);
}

void RobustSolver::prepare(PushLog* log) {
  log_ = log;
  crowds_.weigh_all();
  planes_.forget_unsure();
  const float ratio = state_.settings.crush_ratio;
  frame_.scale.crushing_inverse_mass = state_.constraints_at_infinite == 0 ? -1
                                       : ratio > 0 ? 1.001F * state_.largest_inverse_mass / ratio
                                                   : most_impulse;
  loop_.run(&Kernels::prepare, prepared_);
  if (lift_buried_bodies()) loop_.run(&Kernels::prepare, prepared_);
  admission_.retire(prepared_);
  planes_.complete(prepared_);
  if (state_.uses(Options::guarded))
    planes_.prepare(guards_.raise(select(prepared_, reason::needs_bound, ids_)));
  prepare_links();
}

void RobustSolver::run_passes(std::span<const std::uint32_t> ids, auto sweep) {
  planes_.prepare(crowds_.shorten_fast_moves());
  sweep(SolveStage::warm_start);
  ropes_.begin(ids);
  if (log_ != nullptr) log_->note_warm_start();
  const auto passes = static_cast<int>(
      std::ceil(tolerance::passes_per_iteration * static_cast<float>(state_.settings.iterations)));
  for (int pass = 0; pass < passes; ++pass) {
    crowds_.guide();
    if (pass > 0) planes_.revise();
    sweep(SolveStage::pass);
    ropes_.solve();
  }
  crowds_.guide();
  sweep(SolveStage::sum_loads);
  ropes_.finish();
  crowds_.finish();
  if (!frame_.scale.corrects) return;
  ropes_.correct();
  crowds_.guide();
}

void RobustSolver::finish_body(std::uint32_t slot, std::uint32_t reasons) {
  const StepMove& move = state_.moves[slot];
  const Body& body = state_.bodies[slot];
  if ((reasons & reason::outran) != 0) outran_.insert(slot);
  if (state_.step_bodies[slot].core > 0) {
    outran_.insert(slot);
    return crowds_.limit(slot);
  }
  if (state_.table.edges_of(slot).empty()) return;

  bool suspect = (reasons & reason::suspect) != 0;
  if (suspect && body.hinged) {
    const Vec2 range = turn_range_of(state_, slot);
    const float turn = move.turn / radians_per_degree;
    suspect = turn < range.x || turn > range.y || std::abs(turn) > tolerance::pushed_turn;
  }
  // Only the direct solver's rounds know the launch limit, and widen a swept box by safe degrees.
  if (suspect || (reasons & reason::flips) != 0 ||
      ((reasons & reason::outran) != 0 && !(length(move.move - move.predicted) <= body.width / 2)))
    failed_.insert(slot);
}

void RobustSolver::check_bodies() {
  outran_.clear();
  std::ranges::sort(sleepers_, {}, &Listed::item);
  for (const auto [slot, reasons] : sleepers_) {
    const StepMove& move = state_.moves[slot];
    if (move.load > 0) {
      growth_.wake(slot);
    } else if (state_.awake_indices[slot] == none) {
      state_.moves[slot] = {};
    }
  }
  loop_.run(&Kernels::finish_bodies, frame_.awake.size(), finished_);
  for (const auto [index, reasons] : finished_) finish_body(frame_.slots[index], reasons);
  for (std::uint32_t i = 0; state_.uses(Options::railed) && i < frame_.slots.size(); ++i) {
    if (state_.is(frame_.slots[i], Options::railed) && state_.moves[frame_.slots[i]].load > 0)
      finish_body(frame_.slots[i], reason::suspect);
  }
}

void RobustSolver::note_check(std::uint32_t id, std::uint32_t reasons) {
  if ((reasons & (reason::failed | reason::doubtful)) == 0) return;
  const Lane lane = state_.table.lane(id);
  if (lane.is(status::crowded)) {
    too_deep_.insert(id);
    if (state_.step_bodies[lane.b()].core == tolerance::thin_core &&
        !(clearance_of(state_, lane, lane.floor()).gap >= lane.floor()))
      failed_.insert(lane.b());
    return;
  }
  if (lane.has(trait::link)) {
    if (!is_solved(state_, id)) failed_.insert(lane.b());
    return;
  }
  const float sink = tolerance::sink * lane.width();
  const float least =
      (lane.has(trait::blocking) ? std::min(lane.floor(), -lane.softness() - sink / 2)
                                 : std::min(lane.gap(), -lane.softness() - sink)) -
      lane.slop();
  if ((reasons & reason::failed) != 0 || clearance_of(state_, lane, least).gap < least ||
      planes_.face_past_corner(id))
    failed_.insert(lane.b());
}

/// The passes ran on it as on a small island, so they run again.
void RobustSolver::solve_as_crowd() {
  for (const std::uint32_t slot : island_.bodies) {
    aim(state_, frame_, growth_.wake(slot));
    state_.moves[slot].move += frame_.pressing_of(slot);
  }
  crowds_.found(island_);
  planes_.forget_unsure();

  for (const std::uint32_t id : island_.constraints) {
    const Lane lane = state_.table.lane(id);
    if (is_deep(lane, lane.bound())) lane.set_impulses(0, 0, 0);
  }
  planes_.prepare(island_.constraints);
  run_passes(island_.constraints,
             [&](SolveStage stage) { loop_.solve(stage, island_.constraints); });
  for (const std::uint32_t slot : island_.bodies) {
    if (loop_.run(&Kernels::finish_bodies, state_.awake_indices[slot]) != 0) crowds_.limit(slot);
    growth_.follow(slot);
  }
  for (const std::uint32_t id : island_.constraints) too_deep_.insert(id);
  if (log_ != nullptr) log_->crowd(island_.bodies);
}

void RobustSolver::solve_island(std::uint32_t seed, bool may_grow) {
  island_.gather(state_, seed);
  sort_bodies(state_, island_.bodies);

  sort_constraints(state_, island_.constraints);
  for (const std::uint32_t slot : island_.bodies) mended_.insert(slot);
  for (const std::uint32_t id : island_.constraints) touched_.insert(id);
  // A thin core leaves pushes no room to converge in, so a small crowd that fails is solved here.
  const bool crowded = state_.step_bodies[seed].core > 0;
  if (!crowded && island_.cost(state_) > 1) return solve_as_crowd();
  if (state_.uses(Options::guarded)) planes_.prepare(guards_.raise(island_.constraints));
  DirectSolver::Result result{};
  for (int round = 1;; ++round) {
    for (const std::uint32_t slot : island_.bodies) planes_.smooth(slot);
    if (crowded) crowds_.hand_over(island_);
    result = direct_.solve(island_, round == tolerance::refinements);
    if (result == DirectSolver::Result::too_dear) return solve_as_crowd();
    if (round == tolerance::refinements || !planes_.replace_stale(island_.constraints)) break;
  }
  projection_.cut_short(island_, result == DirectSolver::Result::doubtful,
                        may_grow ? &requests_ : nullptr);
  projection_.slow_down(island_);
  island_.sum_loads(state_);
  for (const std::uint32_t slot : island_.bodies) {
    if (state_.moves[slot].load > 0 || !is_zero(state_.moves[slot].move)) growth_.wake(slot);
  }
  if (!crowded) return;
  // The cores have the last word, so that no error adds up past them.
  for (const std::uint32_t id : island_.constraints) too_deep_.insert(id);
  for (std::uint32_t i = 0; log_ != nullptr && i < island_.bodies.size(); ++i)
    log_->jam(island_.bodies[i]);
}

void RobustSolver::mend() {
  for (int round = 0; round == 0 || !failed_.empty(); ++round) {
    const bool may_grow = round < tolerance::growth_rounds;
    seeds_.clear();
    for (const std::uint32_t slot : failed_) seeds_.append() = slot;
    failed_.clear();
    mended_.clear();
    requests_.clear();
    sort_bodies(state_, seeds_);
    for (const std::uint32_t slot : seeds_) {
      if (!mended_.contains(slot) && state_.step_bodies[slot].core <= tolerance::thin_core)
        solve_island(slot, may_grow);
    }
    for (const std::uint32_t slot : outran_) {
      if (!mended_.contains(slot)) growth_.follow(slot);
    }
    outran_.clear();
    for (const auto [slot, slack] : requests_) {
      growth_.widen(slot, slack);
      failed_.insert(slot);
    }
    for (const std::uint32_t id :
         growth_.admit(round > 0 && may_grow ? 1 << std::min(2 * round - 1, 8) : 0)) {
      touched_.insert(id);
      note_check(id, state_.table[id].link ? reason::doubtful : loop_.run(&Kernels::check, id));
    }
    // Those that have been joined to a crowd are in its care.
    for (const std::uint32_t slot : failed_) {
      if (state_.step_bodies[slot].core == 0) continue;
      for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) too_deep_.insert(edge.id);
    }
  }
  cores_.keep(too_deep_, touched_, log_);
}

/// Brings `checked_` and the presses up to date.
void RobustSolver::check_again() {
  if (touched_.size() > state_.table.size() / block_lanes) {
    loop_.run(&Kernels::check, checked_);
  } else if (!touched_.empty()) {
    const auto stale = std::ranges::remove_if(
        checked_, [&](const Listed& listed) { return touched_.contains(listed.item); });
    checked_.resize(checked_.size() - stale.size());
    for (const std::uint32_t id : touched_) {
      if (state_.table.holds(id)) checked_.append() = {id, loop_.run(&Kernels::check, id)};
    }
  }
  touched_.clear();
  frame_.presses.clear();
  if (!state_.any_bouncy && !state_.any_breakable) return;
  select(checked_, reason::pressed, ids_);
  sort_constraints(state_, ids_);
  for (const std::uint32_t id : ids_) frame_.presses.push_back(press_of(state_, id));
}

/// Solved again without what broke, the breaker goes on unslowed. True if anything broke.
bool RobustSolver::break_bodies() {
  const std::size_t before = frame_.breakages.size();
  if (state_.any_breakable) find_breakages(state_, frame_);
  for (const Breakage& breakage : std::span(frame_.breakages).subspan(before)) {
    const std::uint32_t victim = breakage.victim;
    remove_constraints_of(state_, victim, [&](std::uint32_t id) {
      const ConstraintKey& key = state_.table[id];
      const Lane lane = state_.table.lane(id);
      const std::uint32_t other = key.a + key.b - victim;
      touched_.insert(id);
      if (state_.bodies[other].wall) return true;
      failed_.insert(other);
      if (!lane.is(status::crowded) || lane.push() <= 0) return true;
      const Vec2 away = other == key.b ? lane.normal() : -lane.normal();
      Vec2& move = state_.moves[other].move;
      const float lost = std::max(dot(move - state_.moves[other].predicted, away), 0.0F);
      move -= along_own_axis(state_, other, away) *
              std::min(lane.push() * lane[other == key.b ? &DiskBlock::give_b : &DiskBlock::give_a],
                       lost);
      outran_.insert(other);
      for (const ContactTable::Edge& edge : state_.table.edges_of(other)) too_deep_.insert(edge.id);
      return true;
    });
    if (!state_.bodies[victim].wall)
      state_.moves[victim] = {.predicted = state_.moves[victim].predicted};
  }
  return frame_.breakages.size() > before;
}

void RobustSolver::solve() {
  run_passes(links_, [&](SolveStage stage) { loop_.solve(stage, sleepers_); });
  for (const std::uint32_t id : links_) {
    if (const std::uint32_t a = state_.table.lane(id).moved_a();
        a != 0 && state_.awake_indices[a] == none)
      sleepers_.append() = {a};
    if (const std::uint32_t b = state_.table[id].b; state_.awake_indices[b] == none)
      sleepers_.append() = {b};
  }
  check_bodies();
  if (log_ != nullptr) log_->crowd(frame_.slots);
  loop_.run(&Kernels::check, checked_);
  for (const auto [id, reasons] : checked_) note_check(id, reasons);
  for (const std::uint32_t id : links_) note_check(id, reason::doubtful);

  int rounds = 0;
  do {
    mend();
    check_again();
  } while (++rounds <= tolerance::growth_rounds && break_bodies());
  crush_.find(select(checked_, reason::stalled, ids_));
  select(checked_, reason::touch, ids_);

  guards_.lower();
}

}  // namespace shove::detail
