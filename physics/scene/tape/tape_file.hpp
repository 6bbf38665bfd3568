#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <span>
#include <string>
#include <vector>

#include "tape/chunks.hpp"

namespace shove::scene::tape {

/// Fewer bytes where the file ends.
[[nodiscard]] std::string read_at(std::istream& file, std::uint64_t offset, std::size_t count);

struct ChunkPlace {
  ChunkHeader header;
  std::uint64_t offset = 0;  ///< Of its header, in the file.
};

/// The whole chunks of a file, found without reading them.
struct Index {
  std::uint64_t run = 0;
  std::vector<ChunkPlace> chunks;
  bool ended = false;  ///< It has the chunk that says so.
};

[[nodiscard]] Index index_of(std::istream& file);
/// The last chunks that make one recording: of at most this weight, unless no checkpoint allows it.
[[nodiscard]] std::span<const ChunkPlace> last_part(std::span<const ChunkPlace> chunks,
                                                    std::size_t weight);

/// Part 1 is the last, and part 2 the one before it. A file that is cut off or damaged opens up to
/// there, with a caveat. Throws Error, without the file's name, if nothing of it can be used.
[[nodiscard]] Scene read_part(std::istream& file, int part);

/// A whole file. Throws Error for a scene that would not open again.
[[nodiscard]] std::string to_tape(const Scene& scene);

}  // namespace shove::scene::tape
