#include "step/stepper.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "broad/pair_lists.hpp"
#include "step/attachments.hpp"
#include "step/bounce.hpp"
#include "step/breakage.hpp"
#include "step/commit.hpp"
#include "step/constraints.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"

#include "step/tracing.hpp"

namespace shove::detail {
namespace {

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
  if (!state.any_sensors) return;
  for_each_bit(state.roaming_bits, [&](std::uint32_t slot) {
    if (!is_fast(state.bodies[slot], frame.predicted_of(state.awake_indices[slot])))
      cache.set_roaming(slot, false);
  });
}

}  // namespace

void Stepper::step(Trace* trace) {
  pool_.set_workers(state_.settings.threads);
  std::optional<PushLog> push_log;
  PushLog* log = trace != nullptr ? &push_log.emplace(state_, frame_) : nullptr;
  frame_.clear();
  StepStats stats;
  lap();
  // Only these stages can refuse the step, and they change nothing of the world but its caches.
  try {
    check_pair_limit(state_);
    cache_.find_piles();
    predict(state_, frame_, loop_, listed_);
    steering_.run(log);
    stats.move_ms = lap();
    sweep_bodies(log);
    check_pair_limit(state_);
  } catch (...) {
    abandon();
    throw;
  }
  std::span<const Encounter> encounters;
  if (is_robust()) {
    robust_.admit();
    stats.sweep_ms = lap();
    robust_.prepare(log);
    stats.test_ms = lap();
    robust_.solve();
    paths_.add_pressings(loop_);
    if (log != nullptr) log->finish();
    stats.push_ms = lap();
    stats.tested_pairs = state_.table.size();

    state_.table.for_each_run([&](const LaneRun& run) {
      stats.deepest_overlap =
          std::max(stats.deepest_overlap, kernels_for(state_.settings, run).deepest_overlap(run));
    });
  } else {
    stats.push_ms = lap();
    encounters = list_encounters();
    stats.test_ms = lap();
    stats.tested_pairs = encounters.size();
  }
  send_attached(state_, cache_, frame_, log);
  if (trace != nullptr) trace_step(state_, frame_, *log, *trace);
  lap();
  state_.stats = stats;
  commit(encounters);
  state_.stats.events_ms = lap();
  if (trace != nullptr) trace->events = state_.events;
}

/// For a solver that keeps no constraints. The robust one finds its own again when it comes back.
std::span<const Encounter> Stepper::list_encounters() {
  for (std::uint32_t id = 0; state_.table.size() > 0; ++id) {
    if (state_.table.holds(id)) remove_constraint(state_, id);
  }
  for (const WatchedPair pair : state_.watched) {
    if (pair.b != 0) unwatch(state_, *find_pair(state_, pair.a, pair.b));
  }
  compact_watch_list(state_);
  for (const std::uint32_t slot : frame_.slots) state_.step_bodies[slot].reach = 0;
  const std::span<const Encounter> encounters = pairwise_.list_encounters(state_, frame_);
  if (state_.any_breakable) find_breakages(state_, frame_);
  return encounters;
}

void Stepper::commit(std::span<const Encounter> encounters) {
  state_.events.assign(state_.pending_events.begin(), state_.pending_events.end());
  state_.pending_events.clear();
  commit_poses(state_, frame_, loop_, listed_);
  seat_attached(state_);
  if (is_robust()) {
    contacts_.update(robust_.touching());
  } else {
    contacts_.update(encounters);
  }
  if (state_.any_sensors) paths_.bend(fast_);
  sensors_.run();
  report_path_events(state_, frame_, event_order_);
  if (state_.settings.bounce && state_.any_bouncy) bounce_pairs(state_, frame_);
  report_crushes(state_, frame_);
  for (const std::uint32_t slot : frame_.slots) state_.awake_indices[slot] = none;
  put_resting_to_sleep(state_, cache_, frame_, listed_);
  remove_broken(state_, cache_, frame_);
  state_.stats.contacts = state_.contacts.size() - state_.free_contacts.size();
  state_.stats.awake_bodies = frame_.awake.size();
}

void Stepper::abandon() {
  for (const std::uint32_t slot : frame_.slots) {
    state_.awake_indices[slot] = none;
    state_.set_at_rest(slot);
    cache_.settle(slot);
  }
}

/// Pairs each awake body with all that its swept box touches.
void Stepper::sweep_bodies(PushLog* log) {
  const Settings& settings = state_.settings;
  end_roaming(state_, cache_, frame_);
  fast_.clear();
  if (!is_robust())
    return pairwise_.solve(state_, cache_, frame_, settings.push ? settings.iterations : 0, log);
  // One that only steering made fast is listed or not as its fat box happens to be.
  const auto is_surely_listed = [&](std::uint32_t slot) {
    return !std::ranges::binary_search(frame_.steered, slot) ||
           is_fast(state_.bodies[slot], 0.99F * free_motion_of(state_, slot).move);
  };
  unfitted_.clear();
  for (const auto [index, reasons] : listed_) {
    const std::uint32_t slot = frame_.slots[index];
    if (settings.continuous && !state_.bodies[slot].sensor &&
        is_fast(state_.bodies[slot], frame_.awake[index].predicted) && is_surely_listed(slot)) {
      fast_.append() = slot;
      paths_.shorten_sweep(frame_.awake[index]);
    }
    if (state_.bodies[slot].sensor) roam_if_fast(state_, cache_, frame_.awake[index]);
    if (!is_fitted(state_.bodies[slot], state_.swept_boxes[slot])) unfitted_.append() = slot;
  }
  cache_.fit(settings.broad_phase == BroadPhase::brute_force ? frame_.slots : unfitted_);
  paths_.fold(fast_, log);
}

float Stepper::lap() {
  const Clock::time_point before = std::exchange(lap_start_, Clock::now());
  return std::chrono::duration<float, std::milli>(lap_start_ - before).count();
}

bool Stepper::is_robust() const {
  return state_.settings.solver == Solver::robust && state_.settings.push;
}

}  // namespace shove::detail
