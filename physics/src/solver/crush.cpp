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

bool is_heavy_enough(const Problem& problem, const SolverBody& pusher, float victim_inverse_mass) {
  return may_crush(problem.state->settings, pusher.inverse_mass, victim_inverse_mass);
}

/// A constraint, as seen from one of its bodies.
struct Edge {
  Edge(const Constraint& constraint, std::uint32_t from)
      : to(constraint.a + constraint.b - from),
        direction(from == constraint.a ? constraint.normal : -constraint.normal),
        load(constraint.impulse) {}

  std::uint32_t to;
  Vec2 direction;
  float load;
};

}  // namespace

void CrushFinder::follow_load(const Problem& problem, std::uint32_t pusher, float least_share) {
  const SolverBody& body = problem.bodies[pusher];
  float least_load = 0;
  for (const std::uint32_t index : graph_.at(pusher)) {
    const Edge edge(problem.constraints[index], pusher);
    least_load = std::max(least_load, least_share * edge.load);
  }
  const auto carries = [&](const Edge& edge) { return edge.load > least_load; };
  const auto visit = [&](const Edge& edge, float blocked) {
    if (!problem.yields(edge.to) || nodes_[edge.to].pusher != none) return;
    nodes_[edge.to] = {pusher, edge.direction, blocked};
    queue_.push_back(edge.to);
  };

  std::size_t next = queue_.size();
  for (const std::uint32_t index : graph_.at(pusher)) {
    const Edge edge(problem.constraints[index], pusher);
    const float wanted = dot(body.predicted, edge.direction);
    const float made = dot(body.move, edge.direction);
    if (carries(edge) && wanted > driving * length(body.predicted) && made < stalled * wanted) {
      visit(edge, wanted - std::max(made, 0.0F));
    }
  }
  for (; next < queue_.size(); ++next) {
    const std::uint32_t here = queue_[next];
    for (const std::uint32_t index : graph_.at(here)) {
      const Edge edge(problem.constraints[index], here);
      if (!carries(edge) || edge.to == pusher) continue;
      if (dot(edge.direction, nodes_[here].direction) < onward) continue;
      if (!problem.yields(edge.to)) nodes_[here].backed = true;
      hops_.push_back({here, edge.to});
      visit(edge, nodes_[here].blocked);
    }
  }
}

void CrushFinder::search(const Problem& problem, std::uint32_t island, float least_share,
                         float lightest, std::vector<Pin>& pins) {
  pushers_.clear();
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    const SolverBody& body = problem.bodies[i];
    if (is_heavy_enough(problem, body, lightest) && !is_zero(body.predicted) &&
        length(body.predicted - body.move) > driving * (1 - stalled) * length(body.predicted)) {
      pushers_.push_back(i);
    }
  }
  if (pushers_.empty()) return;

  // The heaviest pusher claims a body first, so each is visited once.
  std::ranges::sort(pushers_, {},
                    [&](std::uint32_t i) { return std::pair(problem.bodies[i].inverse_mass, i); });
  loaded_.clear();
  for (std::uint32_t i = 0; i < problem.constraints.size(); ++i) {
    if (problem.constraints[i].impulse > 0 && !problem.constraints[i].has(Constraint::link))
      loaded_.append() = i;
  }
  graph_.build(problem, loaded_);
  nodes_.assign(problem.bodies.size(), {});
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
    const SolverBody& pusher = problem.bodies[node.pusher];
    if (node.backed && is_heavy_enough(problem, pusher, problem.bodies[victim].inverse_mass)) {
      pins.push_back(
          {island, problem.bodies[victim].slot, pusher.slot, node.blocked, -node.direction});
    }
  }
  if (pins.size() == before) return;
  // In a heap the load shifts between equal paths. A body that stays put in it is still crushed.
  const float blocked = pins[before].blocked;
  for (const SolverBody& body : problem.bodies.subspan(1)) {
    if (problem.state->details[body.slot].crushed_until > problem.state->step_count &&
        length(body.move) < blocked) {
      pins.push_back({island, body.slot, none});
    }
  }
}

}  // namespace shove::detail
