#pragma once

#include <string>

// Called before the work starts, so that a mistyped output costs neither a file nor the wait.
// Each throws Error.

namespace shove::cli {

/// Refuses a missing folder, and a file of Tiled's.
void check_scene_output(const std::string& path);
/// Refuses a missing folder, a scene, and a file of Tiled's.
void check_junit_output(const std::string& path);

}  // namespace shove::cli
