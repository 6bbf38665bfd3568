#include "solver/crowd.hpp"

#include "solver/push_log.hpp"

namespace shove::detail {
namespace {

/// Nearer equal than this, true masses already pass resistance back as well as equal ones would.
constexpr float uneven_ratio = 4;
constexpr int passes_per_iteration = 4;

}  // namespace

void CrowdSolver::find_backed(const Problem& problem) {
  graph_.build(problem);
  backing_.assign(problem.movers.size(), {0, 0});
  queue_.assign(1, 0);
  rows_.clear();
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const std::uint32_t here = queue_[next];
    for (const RowGraph::Edge& edge : graph_.from(here)) {
      const Row& row = problem.rows[edge.row];
      if (edge.to == 0 || (row.load <= 0 && problem.room(row) > 0)) continue;
      // Without this test, crates that only brush a corridor's side would slow an ogre.
      if (here != 0 && dot(edge.direction, backing_[here]) <= 0.01F) continue;
      rows_.push_back(edge.row);
      if (!is_zero(backing_[edge.to])) continue;
      backing_[edge.to] = edge.direction;
      queue_.push_back(edge.to);
    }
  }
}

void CrowdSolver::solve(Problem& problem) {
  if (problem.masses.lightest <= uneven_ratio * problem.masses.heaviest) return;
  find_backed(problem);
  const int passes = passes_per_iteration * problem.state->settings.iterations;
  for (int pass = 0; pass < passes; ++pass) {
    for (const std::uint32_t index : rows_) {
      Row& row = problem.rows[index];
      const float depth = -problem.room(row);
      if (depth <= 0) continue;
      const float share_b = row.b == 0 ? 0 : row.a == 0 ? 1 : 0.5F;
      problem.movers[row.a].move -= row.normal * depth * (1 - share_b);
      problem.movers[row.b].move += row.normal * depth * share_b;
      row.load += depth * row.mass;
      if (problem.log == nullptr) continue;
      const Pair& pair = problem.pairs[row.pair];
      problem.log->shared(pair.a, pair.b,
                          {Stage::crowd, pass, row.normal, depth, 1 - share_b, share_b});
    }
  }
}

}  // namespace shove::detail
