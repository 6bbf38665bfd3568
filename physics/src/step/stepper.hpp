#pragma once

#include <chrono>
#include <deque>
#include <vector>

#include "solver/island_solver.hpp"
#include "step/contacts.hpp"
#include "step/islands.hpp"
#include "step/nudges.hpp"
#include "step/pairwise.hpp"
#include "step/predict.hpp"
#include "step/rounds.hpp"
#include "step/sensors.hpp"

namespace shove::detail {

/// Takes a world through the stages of a step. It keeps memory between steps, but no state.
class Stepper {
 public:
  Stepper(State& state, PairCache& cache) : state_(state), cache_(cache) {}

  /// `trace` may be null. If too many pairs make it throw, the world is as it was.
  void step(Trace* trace);

  void set_job_runner(JobRunner runner) { pool_.set_runner(std::move(runner)); }
  [[nodiscard]] const std::vector<Breakage>& breakages() const { return frame_.breakages; }
  [[nodiscard]] const std::vector<std::uint32_t>& orphans() const { return frame_.orphans; }

 private:
  using Clock = std::chrono::steady_clock;

  struct alignas(64) Worker {
    IslandSolver solver;
    Clock::duration preparing{};
    Clock::duration solving{};
  };

  /// The milliseconds since the last call.
  float lap();
  [[nodiscard]] bool is_robust() const;
  void sweep_bodies(PushLog* log);
  void prepare(std::span<Constraint> constraints);
  void solve_batch(Worker& worker, const Batch& batch, const IslandSolver::Context& context);
  void solve_batches(std::size_t first, int round, PushLog* log);
  void solve_in_rounds(PushLog* log);
  void commit();
  /// After an exception, puts back the caches that the step had changed.
  void abandon();

  State& state_;
  PairCache& cache_;
  Frame frame_;
  WorkerPool pool_;
  BodyLoop body_loop_{state_, frame_, pool_};
  Nudges nudges_{state_, cache_, frame_};
  Gatherer gatherer_{state_, frame_, pool_};
  Rounds rounds_{state_, cache_, frame_};
  ContactUpdater contacts_{state_, frame_, pool_};
  SensorPass sensors_{state_, frame_};
  PairwiseSolver pairwise_;
  std::deque<Worker> workers_;
  std::vector<Request> requests_;
  std::vector<std::uint64_t> event_order_;
  Slots unfitted_;
  Nearby near_;
  StepStats stats_;
  Clock::time_point lap_start_;
};

}  // namespace shove::detail
