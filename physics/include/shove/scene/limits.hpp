#pragma once

#include <cstddef>

/// @file
/// What a scene may hold. Sizes, coordinates and polygons have the engine's own limits.

namespace shove::scene {

/// Of any one file that is read, but for a compact recording.
inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
/// Numbers, texts, lists and objects in one file. With the file's size, this bounds its memory.
inline constexpr std::size_t max_json_values = 4'000'000;
/// Lists and objects within each other.
inline constexpr std::size_t max_nesting = 64;
/// Alive at one time.
inline constexpr std::size_t max_bodies = 250'000;
/// Pairs of bodies near enough to meet soon, at one time. A crowd has about six for each body.
/// A Runner throws Error once it has more.
inline constexpr std::size_t max_pairs = 2'000'000;
/// The last step that a script or an expectation may name.
inline constexpr int max_steps = 10'000'000;

/// The memory that a compact recording may take once it is open. Of a longer one that a game
/// wrote, the last part opens.
inline constexpr std::size_t max_recording_bytes = std::size_t{1} << 30U;

// A map, with the files that it names, is held to the limits above as if it were one file.

/// The map, its tilesets, its templates and its levels.
inline constexpr std::size_t max_map_files = 4'096;
/// In an LDtk project, taken or not.
inline constexpr std::size_t max_map_levels = 4'096;
/// Of all kinds together. LDtk's count once for each level that is taken.
inline constexpr std::size_t max_map_layers = 10'000;
/// In all tile layers together, empty cells included: 128 MiB once decompressed.
inline constexpr std::size_t max_map_cells = std::size_t{1} << 25U;
/// In one polygon or polyline.
inline constexpr std::size_t max_map_points = 4'096;
/// Pictures beyond this many are left out, and the report says so.
inline constexpr std::size_t max_map_pictures = 2'000'000;

}  // namespace shove::scene
