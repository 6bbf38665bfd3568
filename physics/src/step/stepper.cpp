#include "step/stepper.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>
#include <utility>

#include "step/bounce.hpp"
#include "step/breakage.hpp"
#include "step/burial.hpp"
#include "step/contacts.hpp"
#include "step/islands.hpp"
#include "step/tracing.hpp"
#include "step/walls.hpp"

namespace shove::detail {
namespace {

/// Enough to fill vector lanes, and few enough to stay in the first cache from test to push.
constexpr std::uint32_t pairs_per_batch = 192;
constexpr std::size_t lookahead = 16;

}  // namespace

float Stepper::lap() {
  const Clock::time_point before = std::exchange(lap_start_, Clock::now());
  return std::chrono::duration<float, std::milli>(lap_start_ - before).count();
}

void Stepper::begin_strides() {
  frame_.strides.clear();
  frame_.movers.clear();
  frame_.pairs.clear();
  frame_.islands.clear();
  frame_.pins.clear();
  frame_.breakages.clear();
  if (!state_.settings.sleep) state_.for_each_body([&](std::uint32_t slot) { state_.wake(slot); });
  near_.clear();
  for (std::size_t word = 0; word < state_.awake_bits.size(); ++word) {
    for (std::uint64_t bits = std::exchange(state_.awake_bits[word], 0); bits != 0;
         bits &= bits - 1) {
      near_.push_back(static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits)));
    }
  }
  for (std::size_t i = 0; i < near_.size(); ++i) {
    prefetch_whole(state_.bodies[near_[std::min(i + lookahead, near_.size() - 1)]]);
    Body& body = state_.bodies[near_[i]];
    if (body.wall) {
      body.intended = body.last_move = {0, 0};
      state_.details[near_[i]].last_turn = 0;
    } else {
      begin_stride(state_, frame_, near_[i]);
    }
  }
}

const Body& Stepper::body_ahead(std::size_t stride, std::size_t by) const {
  return state_.bodies[frame_.strides[std::min(stride + by, frame_.strides.size() - 1)].slot];
}

void Stepper::gather_all() {
  gatherer_.begin_round(0);
  for (std::uint32_t i = 0; i < frame_.strides.size(); ++i) {
    // Three steps of one chain: a body, its links, and the bodies that they lead to.
    prefetch_whole(body_ahead(i, lookahead));
    prefetch(state_.links.column(body_ahead(i, lookahead / 2).links));
    const Block links = body_ahead(i, lookahead / 4).links;
    const Link* first = state_.links.column(links);
    for (std::uint32_t k = 0; k < 8; ++k) {
      prefetch(&state_.bodies[k < links.count ? first[k].other : 0]);
    }
    gatherer_.gather(i);
  }
}

void Stepper::ricochet_fast_bodies(PushLog* log) {
  for (Stride& stride : frame_.strides) {
    const Body& body = state_.bodies[stride.slot];
    if (body.bounces && !body.turning &&
        4 * dot(stride.own, stride.own) > body.width * body.width) {
      ricochet(state_, kept_, stride, near_, log);
    }
  }
}

void Stepper::solve_islands(std::size_t first, int round, bool robust, PushLog* log) {
  batches_.assign(1, first);
  for (std::size_t i = first; i < frame_.islands.size(); ++i) {
    const std::uint32_t pairs =
        frame_.islands[i].end_pair - frame_.islands[batches_.back()].first_pair;
    if (pairs >= pairs_per_batch || i + 1 == frame_.islands.size()) batches_.push_back(i + 1);
  }
  auto solve_batch = [&](std::size_t batch, std::size_t index) {
    Worker& worker = workers_[index];
    const std::span<const Island> islands(frame_.islands.data() + batches_[batch],
                                          frame_.islands.data() + batches_[batch + 1]);
    const Clock::time_point start = Clock::now();
    worker.narrow.measure_before(state_, frame_, islands);
    const Clock::time_point measured = Clock::now();
    for (std::size_t i = batches_[batch]; i < batches_[batch + 1]; ++i) {
      if (robust) {
        worker.solver.solve(state_, frame_, static_cast<std::uint32_t>(i), round, log);
      } else {
        accept_pairwise_result(state_, frame_, frame_.islands[i]);
      }
    }
    worker.narrow.measure_after(state_, frame_, islands);
    worker.testing += measured - start;
    worker.pushing += Clock::now() - measured;
  };
  if (log == nullptr) {
    pool_->run(batches_.size() - 1, solve_batch);
  } else {
    for (std::size_t batch = 0; batch + 1 < batches_.size(); ++batch) solve_batch(batch, 0);
  }

  const float elapsed = lap();
  const auto testing = static_cast<float>(std::exchange(workers_[0].testing, {}).count());
  const auto pushing = static_cast<float>(std::exchange(workers_[0].pushing, {}).count());
  const float test_ms = testing > 0 ? elapsed * testing / (testing + pushing) : 0;
  state_.stats.test_ms += test_ms;
  state_.stats.push_ms += elapsed - test_ms;
}

/// A push along a sleeping chain would otherwise wake one body a round.
void Stepper::wake_around(std::size_t first_stride, int depth) {
  for (; depth > 0 && first_stride < frame_.strides.size(); --depth) {
    const std::size_t end = frame_.strides.size();
    for (std::size_t i = std::exchange(first_stride, end); i < end; ++i) {
      const Stride stride = frame_.strides[i];
      near_.clear();
      for (const Link& link : state_.links_of(stride.slot)) {
        const Body& other = state_.bodies[link.other];
        if (!other.wall && other.stride == none &&
            overlaps(other.reach, state_.bodies[stride.slot].reach)) {
          near_.push_back(link.other);
        }
      }
      for (const std::uint32_t slot : near_) {
        Stride& woken = begin_stride(state_, frame_, slot);
        woken.slack = std::max(woken.slack, stride.slack);
        stretch(state_, kept_, woken);
      }
    }
  }
}

void Stepper::retire(std::uint32_t island) {
  if (!std::exchange(frame_.islands[island].live, false)) return;
  for (const Mover& mover : frame_.movers_of(frame_.islands[island]).subspan(1)) {
    seeds_.push_back(state_.bodies[mover.slot].stride);
  }
}

void Stepper::grant_requests(int round, PushLog* log) {
  requests_.clear();
  for (Worker& worker : workers_) {
    requests_.insert(requests_.end(), worker.solver.requests.begin(), worker.solver.requests.end());
    worker.solver.requests.clear();
  }
  // Which thread asked must not matter.
  std::ranges::sort(requests_, {}, [](const Request& request) {
    return std::tuple(request.slot, request.need, request.slack);
  });
  if (log != nullptr) log->begin_island(none);
  const std::size_t first_woken = frame_.strides.size();
  for (const Request& request : requests_) {
    const Body& body = state_.bodies[request.slot];
    if (body.stride == none) begin_stride(state_, frame_, request.slot);
    Stride& stride = frame_.strides[body.stride];
    stride.slack = std::max(stride.slack, request.slack);
    if (request.need == Request::Need::unbury && !std::exchange(stride.checked_for_burial, true)) {
      // Lifted clear of its island, it would leave the others unsolved.
      retire(stride.island);
      unbury(state_, request.slot, near_, log);
    }
    stretch(state_, kept_, stride);
    seeds_.push_back(body.stride);
  }
  if (round > 0) wake_around(first_woken, 1 << (2 * round - 1));
}

void Stepper::commit_moves() {
  for (std::size_t i = 0; i < frame_.strides.size(); ++i) {
    prefetch_whole(body_ahead(i, lookahead));
    const Stride& stride = frame_.strides[i];
    Body& body = state_.bodies[stride.slot];
    body.position = final_position(state_, frame_, stride);
    if (body.turning) [[unlikely]]
      commit_turn(state_, stride);
    body.last_move = body.position - stride.origin;
    body.stride = none;
    body.gathered_in = 0;
    if (!is_zero(body.last_move) || !is_zero(body.intended)) state_.wake(stride.slot);
  }
}

/// Last, because it drops links that the step's pairs rely on.
void Stepper::settle_resting_bodies() {
  for (const Stride& stride : frame_.strides) {
    if (!state_.is_awake(stride.slot)) kept_.settle(stride.slot);
    if (state_.bodies[stride.slot].inverse_mass == 0)
      update_wall_status(state_, kept_, stride.slot);
  }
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

void Stepper::step(Trace* trace) {
  const Settings& settings = state_.settings;
  if (workers_.size() != static_cast<std::size_t>(settings.threads)) {
    workers_.resize(settings.threads);
    pool_ = std::make_unique<WorkerPool>(settings.threads);
  }
  std::optional<PushLog> push_log;
  PushLog* log = trace != nullptr ? &push_log.emplace(state_) : nullptr;
  const bool robust = settings.solver == Solver::robust && settings.push;
  StepStats& stats = state_.stats = {};
  lap();

  ++state_.step_count;
  begin_strides();
  state_.events.assign(state_.pending_events.begin(), state_.pending_events.end());
  state_.pending_events.clear();
  stats.move_ms = lap();
  if (!robust) {
    pairwise_.solve(state_, kept_, frame_, settings.push ? settings.iterations : 0, log);
    stats.push_ms = lap();
  }
  for (std::size_t i = 0; i < frame_.strides.size(); ++i) {
    prefetch_whole(body_ahead(i, lookahead));
    stretch(state_, kept_, frame_.strides[i]);
  }
  const bool bouncing = settings.bounce && state_.any_bouncy;
  if (robust && settings.continuous && bouncing) ricochet_fast_bodies(log);
  gather_all();

  std::size_t first_island = 0;
  for (int round = 0; first_island < frame_.islands.size(); ++round) {
    stats.sweep_ms += lap();
    solve_islands(first_island, round, robust, log);
    seeds_.clear();
    for (; state_.any_breakable && first_island < frame_.islands.size(); ++first_island) {
      const auto island = static_cast<std::uint32_t>(first_island);
      // Solved again without what broke, the breaker goes on unslowed.
      if (find_breakages(state_, frame_, island) && robust && round + 1 < tolerance::max_rounds)
        retire(island);
    }
    first_island = frame_.islands.size();
    grant_requests(round, log);
    gatherer_.begin_round(round + 1);
    for (const std::uint32_t seed : seeds_) gatherer_.gather(seed);
  }
  if (!robust) {
    for (Stride& stride : frame_.strides) {
      stride.own = {0, 0};
      stride.turn = 0;
    }
  }
  stats.sweep_ms += lap();
  if (trace != nullptr) {
    trace_step(state_, frame_, *log, *trace);
    lap();
  }

  commit_moves();
  update_contacts(state_, frame_);
  if (bouncing) bounce_pairs(state_, frame_);
  report_crushes();
  settle_resting_bodies();
  remove_broken(state_, kept_, frame_);
  stats.contacts = state_.contacts.size() - state_.free_contacts.size();
  stats.awake_bodies = frame_.strides.size();
  stats.events_ms = lap();
  if (trace != nullptr) trace->events = state_.events;
}

}  // namespace shove::detail
