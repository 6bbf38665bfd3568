#pragma once

#include <vector>

#include "solver/constraint_graph.hpp"

namespace shove::detail {

/// By their inverse masses.
[[nodiscard]] inline bool may_crush(const Settings& settings, float pusher, float victim) {
  // The margin lets a ratio of exactly crush_ratio through the rounding of the two inverses.
  return pusher * settings.crush_ratio <= victim * 1.000001F;
}

/// Finds the bodies through which a stalled pusher's load passes into something that cannot yield.
class CrushFinder {
 public:
  /// `least_share` is the part of the pusher's load below which a contact only brushes.
  void find(const Problem& problem, std::uint32_t island, float least_share,
            std::vector<Pin>& pins) {
    float heaviest = problem.bodies[1].inverse_mass;
    float lightest = heaviest;
    for (const SolverBody& body : problem.bodies.subspan(2)) {
      heaviest = std::min(heaviest, body.inverse_mass);
      lightest = std::max(lightest, body.inverse_mass);
    }
    if (may_crush(problem.state->settings, heaviest, lightest))
      search(problem, island, least_share, lightest, pins);
  }

 private:
  struct Node {
    std::uint32_t pusher = none;
    Vec2 direction{1, 0};  ///< In which the load arrived.
    float blocked = 0;
    bool backed = false;
  };

  struct Hop {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
  };

  void search(const Problem& problem, std::uint32_t island, float least_share, float lightest,
              std::vector<Pin>& pins);
  void follow_load(const Problem& problem, std::uint32_t pusher, float least_share);

  ConstraintGraph graph_;
  Buffer<std::uint32_t> loaded_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> pushers_;
  std::vector<std::uint32_t> queue_;
  std::vector<Hop> hops_;
};

}  // namespace shove::detail
