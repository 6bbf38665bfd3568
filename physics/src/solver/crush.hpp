#pragma once

#include <vector>

#include "solver/row_graph.hpp"

namespace shove::detail {

/// By their inverse masses.
[[nodiscard]] inline bool may_crush(const Settings& settings, float pusher, float victim) {
  // The margin lets a ratio of exactly crush_ratio through the rounding of the two inverses.
  return pusher * settings.crush_ratio <= victim * 1.000001F;
}

/// Finds the bodies through which a stalled pusher's load passes into something that cannot yield.
class CrushFinder {
 public:
  /// `least_share` is the part of the pusher's load below which a row only brushes.
  void find(const Problem& problem, std::uint32_t island, float least_share,
            std::vector<Pin>& pins) {
    if (may_crush(problem.state->settings, problem.masses.heaviest, problem.masses.lightest))
      search(problem, island, least_share, pins);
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

  void search(const Problem& problem, std::uint32_t island, float least_share,
              std::vector<Pin>& pins);
  void follow_load(const Problem& problem, std::uint32_t pusher, float least_share);

  RowGraph graph_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> pushers_;
  std::vector<std::uint32_t> queue_;
  std::vector<Hop> hops_;
};

}  // namespace shove::detail
