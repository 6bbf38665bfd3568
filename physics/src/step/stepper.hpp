#pragma once

#include <chrono>
#include <vector>

#include "step/contacts.hpp"
#include "step/pairwise.hpp"
#include "step/paths.hpp"
#include "step/predict.hpp"
#include "step/robust.hpp"
#include "step/sensors.hpp"
#include "step/steering.hpp"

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

  /// The milliseconds since the last call.
  float lap();
  [[nodiscard]] bool is_robust() const;
  void sweep_bodies(PushLog* log);
  std::span<const Encounter> list_encounters();
  void commit(std::span<const Encounter> encounters);
  /// After an exception, puts back the caches that the step had changed.
  void abandon();

  State& state_;
  PairCache& cache_;
  Frame frame_;
  WorkerPool pool_;
  KernelLoop loop_{state_, frame_, pool_};
  Steering steering_{state_, cache_, frame_};
  Paths paths_{state_, cache_, frame_};
  RobustSolver robust_{state_, cache_, frame_, loop_};
  PairwiseSolver pairwise_;
  ContactUpdater contacts_{state_, frame_};
  SensorPass sensors_{state_, frame_};
  Buffer<Listed> listed_;  ///< Awake bodies.
  std::vector<std::uint64_t> event_order_;
  Slots unfitted_;
  Slots fast_;  ///< Solid bodies that move over half their width.

  Clock::time_point lap_start_;
};

}  // namespace shove::detail
