#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <shove/error.hpp>
#include <shove/scene/scene.hpp>

/// @file
/// What reads or writes throws Error, with a message that names the file, the place and the cause.

namespace shove::scene {

/// Reads and validates a scene's text. `source` stands for the file's name in messages.
[[nodiscard]] Scene parse(std::string_view text, std::string_view source = "scene");
/// Stable text: one body a line, no defaults, the shortest numbers that read back to the same bits.
/// Tracks become script entries, without their keyframes.
/// It does not validate, and throws Error only for a `user` or `state` that is not JSON.
[[nodiscard]] std::string to_json(const Scene& scene);
/// One entry of `expect`, as a file spells it.
[[nodiscard]] std::string to_json(const Expectation& expectation);
/// Whether a scene's text has comments, which a Scene does not keep. False for what is not text.
[[nodiscard]] bool has_comments(std::string_view text);

/// Reads and validates a scene file or a compact recording, whatever its name.
[[nodiscard]] Scene load(const std::filesystem::path& path);
/// As `load`, of a file with those bytes.
[[nodiscard]] Scene load_bytes(const std::string& bytes, const std::filesystem::path& path);
/// The bytes of a compact recording. Refuses a scene that would not load again.
[[nodiscard]] std::string to_compact(const Scene& scene);
/// One part of a compact recording that is too long to open whole. Part 1 is the last, and part 2
/// the one before it.
[[nodiscard]] Scene load_part(const std::filesystem::path& path, int part);
/// Whether it is a regular file that starts as a compact recording does.
[[nodiscard]] bool is_compact_file(const std::filesystem::path& path);
/// Whether the name ends in `.shove`, in any case.
[[nodiscard]] bool has_compact_ending(const std::filesystem::path& path);
/// Atomic: a failure leaves the old file as it was. Refuses a scene that would not load again.
/// The ending `.shove` gives a compact recording, and any other JSON.
void save(const Scene& scene, const std::filesystem::path& path);
/// The bytes of any file. Refuses more than max_file_bytes.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
/// Writes any bytes in the same atomic way. The folder must exist. Links, permissions and the owner
/// stay; to that end another user's file is written in place, once a whole copy lies beside it. A
/// pipe, a device or a name such as /dev/stdout is only written to. The hidden draft that a killed
/// program leaves is removed by the next write in that folder.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The path itself if it is a file, or else every .json and .shove file below it, sorted. It must
/// exist.
[[nodiscard]] std::vector<std::filesystem::path> find_scenes(const std::filesystem::path& path);

}  // namespace shove::scene
