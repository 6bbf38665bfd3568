#include "solver/crush.hpp"

#include <algorithm>
#include <ranges>

namespace shove::detail {
namespace {

/// A pusher is stalled along a normal when it keeps less than this of its move that way.
constexpr float stalled = 0.25F;
/// Less of its move than this along the normal is sliding past, not driving in.
constexpr float driving = 0.1F;
/// The load goes on only through normals that lean this much its way.
constexpr float onward = 0.02F;

bool is_heavy_enough(const Problem& problem, const Mover& pusher, float victim_inverse_mass) {
  return may_crush(problem.state->settings, pusher.inverse_mass, victim_inverse_mass);
}

}  // namespace

void CrushFinder::follow_load(const Problem& problem, std::uint32_t pusher, float least_share) {
  const Mover& mover = problem.movers[pusher];
  float least_load = 0;
  for (const RowGraph::Edge& edge : graph_.from(pusher)) {
    least_load = std::max(least_load, least_share * problem.rows[edge.row].load);
  }
  const auto carries = [&](const RowGraph::Edge& edge) {
    const Row& row = problem.rows[edge.row];
    return row.load > least_load && problem.pairs[row.pair].role == Role::solid;
  };
  const auto visit = [&](const RowGraph::Edge& edge, float blocked) {
    if (problem.movers[edge.to].inverse_mass == 0 || nodes_[edge.to].pusher != none) return;
    nodes_[edge.to] = {pusher, edge.direction, blocked};
    queue_.push_back(edge.to);
  };

  std::size_t next = queue_.size();
  for (const RowGraph::Edge& edge : graph_.from(pusher)) {
    const float wanted = dot(mover.own, edge.direction);
    const float made = dot(mover.move, edge.direction);
    if (carries(edge) && wanted > driving * length(mover.own) && made < stalled * wanted) {
      visit(edge, wanted - std::max(made, 0.0F));
    }
  }
  for (; next < queue_.size(); ++next) {
    const std::uint32_t here = queue_[next];
    for (const RowGraph::Edge& edge : graph_.from(here)) {
      if (!carries(edge) || edge.to == pusher) continue;
      if (dot(edge.direction, nodes_[here].direction) < onward) continue;
      if (problem.movers[edge.to].inverse_mass == 0) nodes_[here].backed = true;
      hops_.push_back({here, edge.to});
      visit(edge, nodes_[here].blocked);
    }
  }
}

void CrushFinder::search(const Problem& problem, std::uint32_t island, float least_share,
                         std::vector<Pin>& pins) {
  const float lightest = problem.masses.lightest;
  pushers_.clear();
  for (std::uint32_t i = 1; i < problem.movers.size(); ++i) {
    const Mover& mover = problem.movers[i];
    if (is_heavy_enough(problem, mover, lightest) && !is_zero(mover.own) &&
        length(mover.own - mover.move) > driving * (1 - stalled) * length(mover.own)) {
      pushers_.push_back(i);
    }
  }
  if (pushers_.empty()) return;

  // The heaviest pusher claims a body first, so each is visited once.
  std::ranges::sort(pushers_, {},
                    [&](std::uint32_t i) { return std::pair(problem.movers[i].inverse_mass, i); });
  graph_.build(problem);
  nodes_.assign(problem.movers.size(), {});
  queue_.clear();
  hops_.clear();
  for (const std::uint32_t pusher : pushers_) follow_load(problem, pusher, least_share);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Hop& hop : std::views::reverse(hops_)) {
      if (!nodes_[hop.to].backed || nodes_[hop.from].backed) continue;
      nodes_[hop.from].backed = true;
      changed = true;
    }
  }
  const std::size_t before = pins.size();
  for (const std::uint32_t victim : queue_) {
    const Node& node = nodes_[victim];
    const Mover& pusher = problem.movers[node.pusher];
    if (node.backed && is_heavy_enough(problem, pusher, problem.movers[victim].inverse_mass)) {
      pins.push_back(
          {island, problem.movers[victim].slot, pusher.slot, node.blocked, -node.direction});
    }
  }
  if (pins.size() == before) return;
  // In a heap the load shifts between equal paths. A body that stays put in it is still crushed.
  const float blocked = pins[before].blocked;
  for (const Mover& mover : problem.movers.subspan(1)) {
    if (problem.state->details[mover.slot].crushed_until >= problem.state->step_count &&
        length(mover.move) < blocked) {
      pins.push_back({island, mover.slot, none});
    }
  }
}

}  // namespace shove::detail
