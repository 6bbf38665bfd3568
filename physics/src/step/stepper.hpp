#pragma once

#include <chrono>
#include <vector>

#include "narrow/narrow_phase.hpp"
#include "solver/island_solver.hpp"
#include "step/islands.hpp"
#include "step/pairwise.hpp"
#include "step/rounds.hpp"
#include "step/strides.hpp"

namespace shove::detail {

/// Takes a world through the phases of a step. It keeps memory between steps, but no state.
class Stepper {
 public:
  Stepper(State& state, KeptPairs& kept) : state_(state), kept_(kept) {}

  /// `trace` may be null.
  void step(Trace* trace);

  void set_job_runner(JobRunner runner) { pool_.set_runner(std::move(runner)); }
  [[nodiscard]] const std::vector<Breakage>& breakages() const { return frame_.breakages; }

 private:
  using Clock = std::chrono::steady_clock;

  struct alignas(64) Worker {
    NarrowPhase narrow;
    IslandSolver solver;
    Clock::duration testing{};
    Clock::duration pushing{};
  };

  /// The milliseconds since the last call.
  float lap();
  [[nodiscard]] bool is_robust() const;
  void move_bodies(PushLog* log);
  void solve_batch(Worker& worker, Batch& batch, int round, PushLog* log);
  void solve_batches(std::size_t first, int round, PushLog* log);
  void solve_in_rounds(PushLog* log);
  void report_crushes();
  /// After an exception, leaves a world that can be used.
  void abandon_step();

  State& state_;
  KeptPairs& kept_;
  Frame frame_;
  WorkerPool pool_;
  Strider strider_{state_, kept_, frame_, pool_};
  Gatherer gatherer_{state_, frame_, pool_};
  Rounds rounds_{state_, kept_, frame_};
  PairwiseSolver pairwise_;
  std::vector<Worker> workers_;
  std::vector<Request> requests_;
  Nearby near_;
  Clock::time_point lap_start_;
};

}  // namespace shove::detail
