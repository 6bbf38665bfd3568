#pragma once

#include <filesystem>
#include <set>
#include <string>

#include <shove/scene/check.hpp>

namespace shove::cli {

/// For `shove test --pages`: a page for each scene that fails, which opens at its first failure.
class FailurePages {
 public:
  /// With an empty folder it writes none. Throws Error if the editor's page is not installed, or
  /// the folder cannot be made.
  explicit FailurePages(std::filesystem::path folder);

  /// Returns a line that names the page, or says why there is none.
  [[nodiscard]] std::string write(const std::filesystem::path& path, const scene::Scene& scene,
                                  const scene::Report& report);

 private:
  std::filesystem::path folder_;
  std::string editor_;
  std::set<std::string> names_;  ///< In lower case, as some disks compare them.
};

}  // namespace shove::cli
