#pragma once

#include <vector>

#include "solver/constraint_graph.hpp"

namespace shove::detail {

/// Orders an island in which `pushed_by` guards some bodies against their neighbours.
///
/// Such a constraint moves only one of its ends, which no least change of moves can express. So a
/// guarded body is solved first, with all that it is joined to but without those constraints. It is
/// then held to that move, and drives the rest as an infinite mass does: only a jam stops it. A
/// body that another guarded one may push waits for a later stage.
class Precedence {
 public:
  /// False if no constraint is one-sided. Then nothing else need be called.
  bool find(const Problem& problem);
  /// Narrows the problem to the next stage. False once all the guarded bodies are held.
  bool begin_stage(Problem& problem);
  /// Holds the stage's guarded bodies, and gives the problem all its constraints again.
  void end_stage(Problem& problem);
  /// Once the whole is solved: frees the bodies, and keeps the larger of each constraint's
  /// impulses.
  void finish(Problem& problem);

 private:
  enum class Status : std::uint8_t { unguarded, waiting, ready, held };
  /// Which ends of a constraint the other end may not push.
  struct Guards {
    bool a = false;
    bool b = false;
  };
  struct Freedom {
    float inverse_mass = 0;
    double inverse_inertia = 0;
  };
  struct Load {
    std::uint32_t constraint = 0;
    float impulse = 0;
  };

  void choose_ready();
  /// All that the ready bodies are joined to.
  void gather_stage(const Problem& problem);
  void hold(Problem& problem, std::uint32_t body);

  std::span<Constraint> all_;
  std::vector<Guards> guards_;    ///< By constraint.
  std::vector<Status> statuses_;  ///< By body.
  std::vector<std::uint32_t> waiting_;
  std::vector<std::uint32_t> ready_;
  std::vector<std::uint32_t> reached_;  ///< Bodies.
  std::vector<bool> is_reached_;
  std::vector<std::uint32_t> staged_;  ///< Constraints.
  Buffer<Constraint> copies_;          ///< Of those.
  std::vector<Freedom> freedoms_;      ///< For each of Problem::held.
  std::vector<Load> loads_;
  ConstraintGraph graph_;
  int stage_ = 0;
};

}  // namespace shove::detail
