#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/problem.hpp"

namespace shove::detail {

/// Some of the constraints at each body, for walking along chains of pushes.
class ConstraintGraph {
 public:
  void build(const Problem& problem, std::span<const std::uint32_t> constraints) {
    starts_.assign(problem.bodies.size() + 2, 0);
    for (const std::uint32_t index : constraints) {
      ++starts_[problem.constraints[index].a + 2];
      ++starts_[problem.constraints[index].b + 2];
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    edges_.resize(2 * constraints.size());
    for (const std::uint32_t index : constraints) {
      edges_[starts_[problem.constraints[index].a + 1]++] = index;
      edges_[starts_[problem.constraints[index].b + 1]++] = index;
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> at(std::uint32_t body) const {
    return {edges_.data() + starts_[body], edges_.data() + starts_[body + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  Buffer<std::uint32_t> edges_;
};

}  // namespace shove::detail
