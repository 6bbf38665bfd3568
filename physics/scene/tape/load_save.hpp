#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <shove/scene/scene.hpp>

namespace shove::scene {

/// As `load`, of a file with those bytes.
[[nodiscard]] Scene load_bytes(const std::string& bytes, const std::filesystem::path& path);

/// Throws the Error that save() would, if so many velocities cannot fit a JSON file.
void check_fits_json(std::size_t velocities, const std::filesystem::path& path);

}  // namespace shove::scene
