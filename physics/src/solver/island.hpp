#pragma once

#include <algorithm>

#include "storage/marks.hpp"
#include "storage/state.hpp"

namespace shove::detail {

/// Puts slots in the order in which the solver takes bodies.
inline void sort_bodies(const State& state, auto& slots) {
  std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return state.order_of(slot); });
}

/// Puts constraints in an order that owes nothing to ids or slots.
inline void sort_constraints(const State& state, auto& ids) {
  std::ranges::sort(ids, {}, [&](std::uint32_t id) {
    return std::pair(state.table[id].colour, state.order_of(state.table[id].b));
  });
}

/// Bodies that constraints join. The passes know none: an island is only looked for round a body
/// that needs more than they do.
struct Island {
  Marks bodies;
  Slots constraints;

  void gather(const State& state, std::uint32_t seed) {
    bodies.clear();
    constraints.clear();
    bodies.insert(seed);
    for (std::uint32_t next = 0; next < bodies.size(); ++next) {
      const std::uint32_t slot = bodies[next];
      for (const ContactTable::Edge& edge : state.table.edges_of(slot)) {
        if (edge.is_b) constraints.append() = edge.id;
        if (!edge.anchored) bodies.insert(edge.other);
      }
    }
  }

  /// What the direct solver would spend on it, as a part of what it may. `load_of` gives a body's.
  [[nodiscard]] float cost(const State& state, auto load_of) const {
    const auto most = static_cast<float>(tolerance::most_exact_pushes);
    if (bodies.size() > tolerance::most_exact_pushes)
      return static_cast<float>(bodies.size()) / most;
    float pushes = 0;
    float rows = 0;
    for (const std::uint32_t id : constraints) {
      const Lane lane = state.table.lane(id);
      if (lane.push() <= 0) continue;
      pushes += 1;
      rows += lane.manifold() == nullptr ? 1.0F : lane[&ManifoldBlock::friction] > 0 ? 4.0F : 2.0F;
    }
    const auto loaded = static_cast<float>(
        std::ranges::count_if(bodies, [&](std::uint32_t slot) { return load_of(slot) > 0; }));
    return std::max(rows / most, pushes > 0
                                     ? (pushes - loaded) * rows / pushes /
                                           static_cast<float>(bodies.size() > tolerance::small_crowd
                                                                  ? tolerance::most_exact_loops / 3
                                                                  : tolerance::most_exact_loops)
                                     : 0);
  }
};

}  // namespace shove::detail
