#pragma once

#include <string>
#include <vector>

namespace shove::bench {

struct BarGroup {
  std::string label;
  std::vector<double> ratios;  ///< One for each series.
};

/// An SVG of horizontal bars, with a line at a ratio of 1. The texts must need no escaping.
[[nodiscard]] std::string plot_ratios(const std::string& title,
                                      const std::vector<std::string>& series,
                                      const std::vector<BarGroup>& groups);

}  // namespace shove::bench
