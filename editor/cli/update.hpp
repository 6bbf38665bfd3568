#pragma once

#include <string>

#include <shove/scene/check.hpp>

namespace shove::cli {

/// Puts the actual values into the failing expectations and hashes of `scene`, saves it to `path`
/// and prints what changed. Limits stay. False if nothing could be changed, or if interrupted.
bool update(const std::string& path, scene::Scene& scene, const scene::Report& report);

}  // namespace shove::cli
