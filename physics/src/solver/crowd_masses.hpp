#pragma once

#include "solver/problem.hpp"

namespace shove::detail {

/// What the iterative solver needs to know of an island's masses. The first two are inverse masses,
/// to within a factor of two.
struct CrowdMasses {
  explicit CrowdMasses(const Problem& problem);

  /// The inverse mass that stands in for a driver's. It is so small that all the island's bodies
  /// together could hardly slow it, were they free to move. So only a jam stops it.
  [[nodiscard]] double for_driver(double travel) const {
    return travel / (tolerance::driver_margin * (total_drive + total_mass * travel));
  }

  float typical = 1;  ///< The median.
  /// Of the heaviest kind that is still part of the crowd, and not a few exceptions.
  float common = 1;
  /// Some body is far heavier than that.
  bool has_giant = false;
  /// Added mass raises loads, which raise it again. This ends that.
  float most_added = 0;
  // Over the finite masses, if the island has a giant.
  double total_mass = 1e-30;
  double total_drive = 0;  ///< Mass times predicted travel.
};

}  // namespace shove::detail
