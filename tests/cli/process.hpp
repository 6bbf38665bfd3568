#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shove::testing {

struct Finished {
  int status = -1;  ///< -1 if a signal ended it.
  std::string out;
  std::string err;
};

/// Runs a program in a folder, with no shell.
Finished run(const std::filesystem::path& folder, std::vector<std::string> command);
/// The same with a terminal for standard error, and with Ctrl-C as soon as it shows a percentage.
Finished run_and_interrupt(const std::filesystem::path& folder, std::vector<std::string> command);

}  // namespace shove::testing
