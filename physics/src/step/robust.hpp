#pragma once

#include "solver/crush.hpp"
#include "solver/direct.hpp"
#include "solver/projection.hpp"
#include "solver/ropes.hpp"
#include "step/cores.hpp"
#include "step/crowds.hpp"
#include "step/guards.hpp"

namespace shove::detail {

/// The robust solver. It passes over the whole table, checks each constraint, and mends only round
/// those that failed: a small island by the direct solver, and a large crowd at its cores.
/// docs/collision.md explains each stage.
class RobustSolver {
 public:
  RobustSolver(State& state, PairCache& cache, Frame& frame, KernelLoop& loop)
      : state_(state),
        frame_(frame),
        loop_(loop),
        growth_(state, cache, frame, admission_, planes_) {}

  /// These three are the stages, in order. `log` may be null.
  void admit() { admission_.admit_watched(); }
  void prepare(PushLog* log);
  void solve();

  /// The constraints whose contacts may begin or end.
  [[nodiscard]] std::span<const std::uint32_t> touching() const { return ids_; }

 private:
  bool lift_buried_bodies();

  void prepare_links();
  /// `ids` holds the links, among any other constraints.
  void run_passes(std::span<const std::uint32_t> ids, auto sweep);
  void finish_body(std::uint32_t slot, std::uint32_t reasons);
  void check_bodies();
  void note_check(std::uint32_t id, std::uint32_t reasons);

  void mend();
  void solve_island(std::uint32_t seed, bool may_grow);
  void solve_as_crowd();
  void check_again();
  bool break_bodies();

  State& state_;
  Frame& frame_;
  KernelLoop& loop_;
  PushLog* log_ = nullptr;
  Admission admission_{state_, frame_, loop_};
  Planes planes_{state_, frame_, loop_};
  Growth growth_;
  Crowds crowds_{state_, frame_};
  Cores cores_{state_, frame_, growth_, planes_};
  Guards guards_{state_, frame_};
  Ropes ropes_{state_, frame_};
  DirectSolver direct_{state_, frame_};
  Projection projection_{state_, frame_};
  CrushFinder crush_{state_, frame_};

  Buffer<Listed> prepared_;
  Buffer<Listed> finished_;
  Buffer<Listed> checked_;

  Buffer<Listed> sleepers_;  ///< Those that the passes have disturbed.
  Marks failed_;             ///< Bodies whose islands must be solved again.
  Marks outran_;             ///< Bodies that have left their swept boxes.
  Marks mended_;             ///< Bodies that this round has solved.
  Marks too_deep_;           ///< Constraints of crowds.
  Marks touched_;            ///< Constraints whose moves have changed since they were checked.
  Island island_;
  Slots links_;
  Slots seeds_;
  Slots ids_;
  std::vector<Request> requests_;

  Nearby near_;
};

}  // namespace shove::detail
