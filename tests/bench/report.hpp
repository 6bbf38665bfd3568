#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace shove::bench {

struct ReportOptions {
  std::size_t bodies = 10000;  ///< The other sizes are multiples and fractions of it.
  std::optional<int> steps;    ///< Otherwise each workload's own.
  int runs = 3;
};

/// Measures everything, prints the tables as it goes, and puts them between the two marker lines of
/// a Markdown page. The plot goes to images/performance.svg beside it. Throws Error, before
/// measuring, if the page cannot be read or lacks the markers.
void write_report(const std::filesystem::path& page, const ReportOptions& options);

}  // namespace shove::bench
