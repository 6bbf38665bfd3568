#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "narrow/narrow_phase.hpp"
#include "solver/island_solver.hpp"
#include "step/islands.hpp"
#include "step/pairwise.hpp"
#include "step/worker_pool.hpp"

namespace shove::detail {

/// Takes a world through the phases of a step. It keeps memory between steps, but no state.
class Stepper {
 public:
  Stepper(State& state, KeptPairs& kept) : state_(state), kept_(kept) {}

  /// `trace` may be null.
  void step(Trace* trace);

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
  void begin_strides();
  [[nodiscard]] const Body& body_ahead(std::size_t stride, std::size_t by) const;
  void gather_all();
  void ricochet_fast_bodies(PushLog* log);
  void solve_islands(std::size_t first, int round, bool robust, PushLog* log);
  // These two add the strides that must be gathered again to `seeds_`.
  void retire(std::uint32_t island);
  void grant_requests(int round, PushLog* log);
  void wake_around(std::size_t first_stride, int depth);
  void commit_moves();
  void report_crushes();
  void settle_resting_bodies();

  State& state_;
  KeptPairs& kept_;
  Frame frame_;
  Gatherer gatherer_{state_, frame_};
  PairwiseSolver pairwise_;
  std::unique_ptr<WorkerPool> pool_;
  std::vector<Worker> workers_;
  std::vector<std::size_t> batches_;  ///< The first island of each, and the end of the last.
  std::vector<Request> requests_;
  std::vector<std::uint32_t> seeds_;
  std::vector<std::uint32_t> near_;
  Clock::time_point lap_start_;
};

}  // namespace shove::detail
