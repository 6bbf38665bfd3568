#include "bench/engines.hpp"

#include "bench/peers.hpp"
#include "bench/shove_engine.hpp"

namespace shove::bench {

std::vector<std::string> engine_names() {
  return {
#ifdef SHOVE_HAS_BOX2D
      "box2d3", "box2d3-mover",
#endif
      "chipmunk", "shove-pairwise", "shove"};
}

std::unique_ptr<Engine> make_engine(const std::string& name, const Workload& workload,
                                    int threads) {
#ifdef SHOVE_HAS_BOX2D
  if (name == "box2d3") return make_box2d(workload, Drive::velocity, threads);
  if (name == "box2d3-mover") return make_box2d(workload, Drive::mover_joint, threads);
#endif
#ifdef SHOVE_HAS_C
  if (name == "shove-c") return make_shove_c(workload, threads);
#endif
  if (name == "chipmunk") return make_chipmunk(workload);
  const Solver solver = name == "shove" ? Solver::robust : Solver::pairwise;
  return std::make_unique<ShoveEngine>(workload, Settings{.solver = solver, .threads = threads});
}

}  // namespace shove::bench
