#pragma once

#include <span>
#include <vector>

#include "storage/frame.hpp"
#include "storage/marks.hpp"

namespace shove::detail {

/// Finds the bodies through which a stalled pusher's load passes into an infinite mass.
class CrushFinder {
 public:
  CrushFinder(const State& state, Frame& frame) : state_(state), frame_(frame) {}

  /// Fills Frame::pins. `stalled` are the constraints that hold back a body that might crush.
  void find(std::span<const std::uint32_t> stalled);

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

  [[nodiscard]] bool may_crush(std::uint32_t pusher, float victim_inverse_mass) const;
  void follow_load(std::uint32_t pusher);

  const State& state_;
  Frame& frame_;
  Marks pushers_;
  Marks reached_;
  std::vector<Node> nodes_;  ///< By slot, for those.
  std::vector<Hop> hops_;
};

}  // namespace shove::detail
