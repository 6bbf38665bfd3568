#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <shove/scene/scene.hpp>

namespace shove::scene {

/// Throws the Error that save() would, if so many velocities cannot fit a JSON file.
void check_fits_json(std::size_t velocities, const std::filesystem::path& path);

}  // namespace shove::scene
