#pragma once

#include "parallel/worker_pool.hpp"
#include "solver/colouring.hpp"
#include "solver/crowd_masses.hpp"

namespace shove::detail {

/// Projected Gauss-Seidel, for islands too large to solve exactly.
///
/// Each constraint has two impulses, and both begin with most of what they were in the last step.
/// The push, by true masses, only stops overlap from growing. The correction undoes part of the
/// overlap that remains, with light bodies weighing as much as the heaviest common ones. One
/// impulse for both jobs would feed old overlap back into itself, and crowds would ripple.
///
/// A body under load is given added mass in proportion, which goes on with its last move. That
/// changes neither where a jam rests nor how fast a crowd moves as a whole, but passes converge as
/// if the masses were even, and a light body is not shot out from between heavy ones.
class IterativeSolver {
 public:
  /// `hard` gets the constraints that have an end that yields to no push.
  void arrange(const Problem& problem, Buffer<std::uint32_t>& hard) {
    colouring_.arrange(problem, hard);
  }
  /// Starts from the bodies' moves as they are. `pool` may be null.
  void solve(Problem& problem, WorkerPool* pool);

 private:
  using Tile = Colouring::Tile;

  /// How far the warm start exceeds what the bodies have room for; at most 0 if it does not.
  struct alignas(64) Excess {
    double energy = 0;
    double correction = 0;  ///< Not by mass, which corrections even out.
  };

  /// Tiles that share a body are never visited at once.
  template <typename Visit>
  void for_each_tile(Visit visit);
  template <typename Visit>
  void for_each_body(const Problem& problem, Visit visit);
  void run(const Tile& tile, void (*kernel)(const BlockRun&));
  void spread_loads(const Problem& problem);
  void load_body(const Problem& problem, const CrowdMasses& masses, std::uint32_t index);
  void load_bodies(const Problem& problem, const CrowdMasses& masses);
  void fill_couplings(const Problem& problem, const Tile& tile);
  [[nodiscard]] Excess warm_excess(const Problem& problem, float longest);
  void drop_impulses();
  void drop_corrections();
  void store_couplings(Problem& problem, const Tile& tile);
  void store_moves(Problem& problem);
  void log(const Problem& problem, Stage stage, int iteration);

  WorkerPool* pool_ = nullptr;
  WorkerPool one_thread_;
  float undone_overlap_ = 0;
  std::vector<Excess> excesses_;  ///< By chunk of bodies.
  Colouring colouring_;
  Buffer<ConstraintBlock> blocks_;
  Buffer<Lanes> masses_;  ///< By block.
  Buffer<CouplingBlock> couplings_;
  Buffer<PassWeights> weights_;       ///< By body.
  std::vector<float> own_loads_;      ///< Likewise.
  Buffer<PassBody> bodies_;           ///< By place.
  Buffer<PassRotor> rotors_;          ///< Likewise.
  std::vector<std::uint8_t> pushed_;  ///< Likewise: whether it has any impulse.
  std::vector<float> logged_;         ///< By lane.
};

}  // namespace shove::detail
