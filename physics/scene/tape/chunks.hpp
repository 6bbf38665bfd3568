#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "tape/records.hpp"

// A compact file or a stream is a header and then chunks, each of them records in one zstd frame.

namespace shove::scene::tape {

inline constexpr std::string_view magic = "\x89SHOVE\r\n";
inline constexpr std::size_t header_bytes = magic.size() + 12;
inline constexpr std::size_t chunk_header_bytes = 9;
/// Of one chunk's records. A checkpoint is never split.
inline constexpr std::size_t max_chunk_bytes = std::size_t{256} << 20U;
/// Writers close a chunk once it has this much.
inline constexpr std::size_t usual_chunk_bytes = std::size_t{1} << 20U;

/// `run` tells a file that a game is writing from the one that it replaced. A saved file has 0.
[[nodiscard]] std::string header(std::uint64_t run);
/// Returns the run. Throws Error for other bytes, or a later version.
std::uint64_t read_header(std::string_view bytes);

struct ChunkHeader {
  std::uint32_t packed_bytes = 0;
  std::uint32_t weight = 0;  ///< Block::weight, which is no less than the bytes of its records.
  Opening opening = Opening::none;
};

using BlockPtr = std::shared_ptr<const Block>;

/// Takes a chunk's worth from the front. A block that opens a chunk stays with the one after it.
[[nodiscard]] Block take_chunk(std::deque<BlockPtr>& blocks);
/// A saved file of these blocks.
[[nodiscard]] std::string whole_file(std::deque<BlockPtr> blocks);

/// With its header. Throws Error beyond max_chunk_bytes.
[[nodiscard]] std::string pack(const Block& block);
/// Both throw Error for damage, or beyond a limit.
[[nodiscard]] ChunkHeader read_chunk_header(std::string_view bytes);
[[nodiscard]] std::string unpack(const ChunkHeader& header, std::string_view packed);

/// zstd's part. A frame has its size and a checksum.
[[nodiscard]] std::string to_frame(std::string_view bytes);
[[nodiscard]] std::string from_frame(std::string_view frame, std::size_t most_bytes);

}  // namespace shove::scene::tape
