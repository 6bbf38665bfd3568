#include "step/stepper.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "step/attachments.hpp"
#include "step/bounce.hpp"
#include "step/breakage.hpp"
#include "step/commit.hpp"
#include "step/reports.hpp"
#include "step/time_of_impact.hpp"
#include "step/tracing.hpp"

namespace shove::detail {
namespace {

/// An island with this many constraints is shared among the threads.
constexpr std::uint32_t shared_island = 8192;

void roam_if_fast(State& state, PairCache& cache, const AwakeBody& sensor) {
  const Body& body = state.bodies[sensor.slot];
  if (!is_fast(body, sensor.predicted)) return;
  cache.set_roaming(sensor.slot, true);
  // Unless a link pulls it, a sensor keeps to its path.
  if (const Aabb rest = resting_box(body); !body.turning && !body.filtered)
    state.swept_boxes[sensor.slot] = merged(rest, shifted(rest, sensor.predicted));
}

/// Of the sensors that are no longer fast.
void end_roaming(const State& state, PairCache& cache, const Frame& frame) {
  for (std::size_t word = 0; state.any_sensors && word < state.roaming_bits.size(); ++word) {
    for_each_bit(state.roaming_bits[word], word, [&](std::uint32_t slot) {
      if (!is_fast(state.bodies[slot], frame.predicted_of(state.awake_indices[slot])))
        cache.set_roaming(slot, false);
    });
  }
}

}  // namespace

void Stepper::step(Trace* trace) {
  workers_.resize(state_.settings.threads);
  pool_.set_workers(workers_.size());
  std::optional<PushLog> push_log;
  PushLog* log = trace != nullptr ? &push_log.emplace(state_) : nullptr;
  frame_.clear();
  stats_ = {};
  lap();
  // Until the commit, the stages change nothing of the world but its caches.
  try {
    predict(state_, frame_, body_loop_);
    nudges_.run(log);
    stats_.move_ms = lap();
    sweep_bodies(log);
    solve_in_rounds(log);
    send_attached(state_, cache_, frame_, log);
    if (trace != nullptr) trace_step(state_, frame_, *log, *trace);
  } catch (...) {
    abandon();
    throw;
  }
  lap();
  commit();
  state_.stats.events_ms = lap();
  if (trace != nullptr) trace->events = state_.events;
}

void Stepper::commit() {
  state_.stats = stats_;
  state_.events.assign(state_.pending_events.begin(), state_.pending_events.end());
  state_.pending_events.clear();
  commit_poses(state_, frame_, body_loop_);
  seat_attached(state_);
  contacts_.update();
  sensors_.run();
  report_path_events(state_, frame_, event_order_);
  if (state_.settings.bounce && state_.any_bouncy) bounce_pairs(state_, frame_);
  report_crushes(state_, frame_);
  for (const std::uint32_t slot : frame_.slots) state_.awake_indices[slot] = none;
  put_resting_to_sleep(state_, cache_, frame_, body_loop_);
  remove_broken(state_, cache_, frame_);
  state_.stats.contacts = state_.contacts.size() - state_.free_contacts.size();
  state_.stats.awake_bodies = frame_.awake.size();
}

void Stepper::abandon() {
  for (const std::uint32_t slot : frame_.slots) {
    state_.awake_indices[slot] = none;
    cache_.settle(slot);
  }
  for (Worker& worker : workers_) {
    worker.solver.requests.clear();
    worker.solver.pins.clear();
    worker.solver.relaxed.clear();
  }
}

/// Pairs each awake body with all that its swept box touches.
void Stepper::sweep_bodies(PushLog* log) {
  const Settings& settings = state_.settings;
  end_roaming(state_, cache_, frame_);
  if (!is_robust()) {
    pairwise_.solve(state_, cache_, frame_, settings.push ? settings.iterations : 0, log);
    stats_.push_ms = lap();
    return;
  }
  // One that only a nudge made fast is listed or not as its fat box happens to be.
  const auto is_surely_listed = [&](std::uint32_t slot) {
    return !std::ranges::binary_search(frame_.nudged, slot) ||
           is_fast(state_.bodies[slot], 0.99F * free_motion_of(state_, slot).move);
  };
  unfitted_.clear();
  for (const std::uint32_t index : body_loop_.listed()) {
    const std::uint32_t slot = frame_.slots[index];
    if (settings.continuous && !state_.bodies[slot].turning && !state_.bodies[slot].sensor &&
        is_surely_listed(slot))
      shorten_sweep(state_, frame_, frame_.awake[index], near_);
    if (state_.bodies[slot].sensor) roam_if_fast(state_, cache_, frame_.awake[index]);
    if (!is_fitted(state_.bodies[slot], state_.swept_boxes[slot])) unfitted_.append() = slot;
  }
  cache_.fit(settings.broad_phase == BroadPhase::brute_force ? frame_.slots : unfitted_);
  if (!settings.continuous || !settings.bounce || !state_.any_bouncy) return;
  for (const std::uint32_t index : body_loop_.listed()) {
    if (!state_.is(frame_.slots[index], Manner::railed) && is_surely_listed(frame_.slots[index]))
      ricochet(state_, cache_, frame_, frame_.awake[index], near_, log);
  }
}

void Stepper::solve_in_rounds(PushLog* log) {
  // `pairwise` and the nudges append the bodies that they wake.
  gatherer_.gather_all(is_robust() &&
                       (frame_.nudged.empty() || std::ranges::is_sorted(frame_.slots)));
  std::size_t first_batch = 0;
  for (int round = 0; first_batch < frame_.batches.size(); ++round) {
    stats_.sweep_ms += lap();
    solve_batches(first_batch, round, log);
    rounds_.begin(round);
    for (std::uint32_t island = frame_.batches[first_batch].first_island;
         state_.any_breakable && island < frame_.islands.size(); ++island) {
      // Solved again without what broke, the breaker goes on unslowed.
      if (find_breakages(state_, frame_, island) && is_robust() && round < tolerance::last_round)
        rounds_.retire(island);
    }
    first_batch = frame_.batches.size();
    rounds_.grant(requests_, log);
    gatherer_.gather(rounds_.members());
  }
  stats_.sweep_ms += lap();
}

void Stepper::solve_batches(std::size_t first, int round, PushLog* log) {
  const std::span<Batch> batches = std::span(frame_.batches).subspan(first);
  const auto runs_alone = [&](const Batch& batch) {
    return log != nullptr || batch.end_constraint - batch.first_constraint >= shared_island;
  };
  pool_.run(batches.size(), [&](std::size_t batch, std::size_t worker) {
    if (!runs_alone(batches[batch])) solve_batch(workers_[worker], batches[batch], {round});
  });
  for (const Batch& batch : batches) {
    if (runs_alone(batch)) solve_batch(workers_[0], batch, {round, log, &pool_});
  }

  float preparing = 0;
  float solving = 0;
  requests_.clear();
  for (Worker& worker : workers_) {
    preparing += static_cast<float>(std::exchange(worker.preparing, {}).count());
    solving += static_cast<float>(std::exchange(worker.solving, {}).count());
    IslandSolver& solver = worker.solver;
    requests_.insert(requests_.end(), solver.requests.begin(), solver.requests.end());
    frame_.pins.insert(frame_.pins.end(), solver.pins.begin(), solver.pins.end());
    frame_.relaxed.insert(frame_.relaxed.end(), solver.relaxed.begin(), solver.relaxed.end());
    solver.requests.clear();
    solver.pins.clear();
    solver.relaxed.clear();
  }
  const float elapsed = lap();
  const float test_ms = preparing > 0 ? elapsed * preparing / (preparing + solving) : 0;
  stats_.test_ms += test_ms;
  stats_.push_ms += elapsed - test_ms;
}

void Stepper::solve_batch(Worker& worker, const Batch& batch,
                          const IslandSolver::Context& context) {
  const Clock::time_point start = Clock::now();
  for (std::uint32_t island = batch.first_island; island < batch.end_island; ++island)
    frame_.bodies[frame_.islands[island].first_body] = {};
  const std::span<Constraint> constraints = frame_.constraints_of(batch);
  if (context.pool != nullptr) {
    pool_.run_chunks(static_cast<std::uint32_t>(constraints.size()),
                     [&](const Chunk& chunk) { prepare(chunk.of(constraints)); });
  } else {
    prepare(constraints);
  }
  const Clock::time_point prepared = Clock::now();
  if (is_robust()) {
    worker.solver.solve(state_, frame_, batch, context);
  } else {
    accept_pairwise_result(state_, frame_, batch);
  }
  worker.preparing += prepared - start;
  worker.solving += Clock::now() - prepared;
}

void Stepper::prepare(std::span<Constraint> constraints) {
  ContactRecord no_contact;
  kernels_for(state_.settings)
      .prepare_constraints({state_.bodies.data(),
                            {state_.contacts.data(), &no_contact},
                            frame_.bodies.data(),
                            constraints.data(),
                            constraints.size(),
                            state_.is_large()});
}

float Stepper::lap() {
  const Clock::time_point before = std::exchange(lap_start_, Clock::now());
  return std::chrono::duration<float, std::milli>(lap_start_ - before).count();
}

bool Stepper::is_robust() const {
  return state_.settings.solver == Solver::robust && state_.settings.push;
}

}  // namespace shove::detail
