#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/problem.hpp"

namespace shove::detail {

/// The rows at each mover, for walking along chains of pushes.
class RowGraph {
 public:
  struct Edge {
    std::uint32_t row = 0;
    std::uint32_t to = 0;
    Vec2 direction{1, 0};  ///< The row's normal, pointing at `to`.
  };

  void build(const Problem& problem) {
    starts_.assign(problem.movers.size() + 2, 0);
    for (const Row& row : problem.rows) {
      ++starts_[row.a + 2];
      ++starts_[row.b + 2];
    }
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    edges_.resize(2 * problem.rows.size());
    for (std::uint32_t i = 0; i < problem.rows.size(); ++i) {
      const Row& row = problem.rows[i];
      edges_[starts_[row.a + 1]++] = {i, row.b, row.normal};
      edges_[starts_[row.b + 1]++] = {i, row.a, -row.normal};
    }
  }

  [[nodiscard]] std::span<const Edge> from(std::uint32_t mover) const {
    return {edges_.data() + starts_[mover], edges_.data() + starts_[mover + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Edge> edges_;
};

}  // namespace shove::detail
