#pragma once

#include <span>
#include <string>

namespace shove::cli {

enum class Outcome { passed, failed, unreadable };

/// What became of one scene file.
struct TestResult {
  std::string path;
  Outcome outcome = Outcome::passed;
  std::string details;  ///< Whole lines.
  double seconds = 0;
};

[[nodiscard]] std::string junit_xml(std::span<const TestResult> results);

}  // namespace shove::cli
