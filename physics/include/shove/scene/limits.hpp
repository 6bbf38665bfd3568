#pragma once

#include <cstddef>

// What a scene may hold. Sizes, coordinates and polygons have the engine's own limits.

namespace shove::scene {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
/// Numbers, texts, lists and objects in one file. With the file's size, this bounds its memory.
inline constexpr std::size_t max_json_values = 4'000'000;
inline constexpr std::size_t max_nesting = 64;
/// Alive at one time.
inline constexpr std::size_t max_bodies = 250'000;
inline constexpr int max_steps = 10'000'000;

}  // namespace shove::scene
