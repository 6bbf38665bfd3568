#include "step/stepper.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "step/bounce.hpp"
#include "step/breakage.hpp"
#include "step/contacts.hpp"
#include "step/reports.hpp"
#include "step/strike.hpp"
#include "step/tracing.hpp"

namespace shove::detail {

float Stepper::lap() {
  const Clock::time_point before = std::exchange(lap_start_, Clock::now());
  return std::chrono::duration<float, std::milli>(lap_start_ - before).count();
}

bool Stepper::is_robust() const {
  return state_.settings.solver == Solver::robust && state_.settings.push;
}

void Stepper::move_bodies(PushLog* log) {
  const Settings& settings = state_.settings;
  strider_.begin();
  state_.stats.move_ms = lap();
  if (!is_robust()) {
    pairwise_.solve(state_, kept_, frame_, settings.push ? settings.iterations : 0, log);
    state_.stats.push_ms = lap();
    for (Stride& stride : frame_.strides) {
      set_reach(state_, stride, 0);
      kept_.fit(stride.slot);
    }
    return;
  }
  if (settings.continuous) {
    for (const std::uint32_t index : strider_.unusual())
      shorten_reach(state_, frame_.strides[index], near_);
  }
  strider_.fit();
  if (!settings.continuous || !settings.bounce || !state_.any_bouncy) return;
  for (const std::uint32_t index : strider_.unusual()) {
    Stride& stride = frame_.strides[index];
    const Body& body = state_.bodies[stride.slot];
    if (body.bounces && !body.turning && body.width < 2 * length(stride.own))
      ricochet(state_, kept_, stride, near_, log);
  }
}

void Stepper::solve_batch(Worker& worker, Batch& batch, int round, PushLog* log) {
  const Clock::time_point start = Clock::now();
  const std::span<Row> rows = worker.narrow.measure_before(state_, frame_, batch);
  const Clock::time_point measured = Clock::now();
  if (is_robust()) {
    worker.solver.solve(state_, frame_, batch, rows, round, log);
  } else {
    accept_pairwise_result(frame_, batch, rows);
  }
  worker.narrow.measure_after(state_, frame_, batch);
  if (is_robust()) worker.solver.ask_to_wake(frame_, batch, rows);
  worker.testing += measured - start;
  worker.pushing += Clock::now() - measured;
}

void Stepper::solve_batches(std::size_t first, int round, PushLog* log) {
  const std::span<Batch> batches = std::span(frame_.batches).subspan(first);
  if (log == nullptr) {
    pool_.run(batches.size(), [&](std::size_t batch, std::size_t worker) {
      solve_batch(workers_[worker], batches[batch], round, nullptr);
    });
  } else {
    for (Batch& batch : batches) solve_batch(workers_[0], batch, round, log);
  }

  float testing = 0;
  float pushing = 0;
  requests_.clear();
  for (Worker& worker : workers_) {
    testing += static_cast<float>(std::exchange(worker.testing, {}).count());
    pushing += static_cast<float>(std::exchange(worker.pushing, {}).count());
    requests_.insert(requests_.end(), worker.solver.requests.begin(), worker.solver.requests.end());
    worker.solver.requests.clear();
  }
  const float elapsed = lap();
  const float test_ms = testing > 0 ? elapsed * testing / (testing + pushing) : 0;
  state_.stats.test_ms += test_ms;
  state_.stats.push_ms += elapsed - test_ms;
}

void Stepper::solve_in_rounds(PushLog* log) {
  gatherer_.gather_all(is_robust());  // `pairwise` appends the strides that it wakes.
  std::size_t first_batch = 0;
  for (int round = 0; first_batch < frame_.batches.size(); ++round) {
    state_.stats.sweep_ms += lap();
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
  state_.stats.sweep_ms += lap();
}

void Stepper::report_crushes() {
  for (Worker& worker : workers_) {
    for (const Pin& pin : worker.solver.pins) {
      if (frame_.islands[pin.island].live) frame_.pins.push_back(pin);
    }
    worker.solver.pins.clear();
  }
  std::ranges::sort(frame_.pins, {}, &Pin::victim);
  for (const Pin& pin : frame_.pins) {
    std::uint64_t& until = state_.details[pin.victim].crushed_until;
    if (until < state_.step_count && state_.settings.events) {
      Event event = event_between(state_, EventType::crush, pin.victim, pin.pusher,
                                  state_.bodies[pin.victim].position, pin.normal);
      event.mass = state_.details[pin.pusher].mass;
      event.distance = pin.blocked;
      state_.events.push_back(event);
    }
    until = state_.step_count + tolerance::crush_episode_steps;
  }
}

void Stepper::abandon_step() {
  for (const std::uint32_t slot : frame_.slots) state_.strides[slot] = none;
  for (Worker& worker : workers_) {
    worker.solver.requests.clear();
    worker.solver.pins.clear();
  }
  state_.pending_events.swap(state_.events);
  --state_.step_count;
}

void Stepper::step(Trace* trace) {
  workers_.resize(state_.settings.threads);
  pool_.set_workers(workers_.size());
  std::optional<PushLog> push_log;
  PushLog* log = trace != nullptr ? &push_log.emplace(state_) : nullptr;
  StepStats& stats = state_.stats = {};
  lap();

  ++state_.step_count;
  frame_.clear();
  state_.events.assign(state_.pending_events.begin(), state_.pending_events.end());
  state_.pending_events.clear();
  try {
    move_bodies(log);
    solve_in_rounds(log);
  } catch (...) {
    abandon_step();
    throw;
  }
  if (!is_robust()) {
    for (Stride& stride : frame_.strides) stride.own = {0, 0};
  }
  if (trace != nullptr) {
    trace_step(state_, frame_, *log, *trace);
    lap();
  }

  strider_.commit();
  update_contacts(state_, frame_);
  if (state_.settings.bounce && state_.any_bouncy) bounce_pairs(state_, frame_);
  report_crushes();
  strider_.settle();
  remove_broken(state_, kept_, frame_);
  stats.contacts = state_.contacts.size() - state_.free_contacts.size();
  stats.awake_bodies = frame_.strides.size();
  stats.events_ms = lap();
  if (trace != nullptr) trace->events = state_.events;
}

}  // namespace shove::detail
