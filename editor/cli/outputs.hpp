#pragma once

#include <cstdio>
#include <string>

#include <shove/scene/scene.hpp>

namespace shove::cli {

/// Where to say what was written: standard output, unless the scene itself goes there.
[[nodiscard]] std::FILE* summary_stream(const std::string& output);

/// Saves the scene. A file that holds work is first copied, and a line says where to. Throws Error.
void write_scene(const scene::Scene& scene, const std::string& path);

// Called before the work starts, so that a mistyped output costs neither a file nor the wait.
// Each throws Error.

/// Refuses a missing folder, and a file of a map editor's.
void check_scene_output(const std::string& path);
/// Refuses a missing folder, a scene, and a file of a map editor's.
void check_junit_output(const std::string& path);

}  // namespace shove::cli
