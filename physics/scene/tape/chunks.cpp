#include "tape/chunks.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace shove::scene::tape {
namespace {

constexpr std::uint32_t tape_version = 1;

[[noreturn]] void refuse_chunk() {
  throw Error(fmt::format("a chunk is over the limit of {} MiB", max_chunk_bytes >> 20U));
}

}  // namespace

std::string header(std::uint64_t run) {
  std::string bytes(magic);
  ByteWriter out(bytes);
  out.fixed(tape_version);
  out.fixed(run);
  return bytes;
}

std::uint64_t read_header(std::string_view bytes) {
  if (!bytes.starts_with(magic)) throw Error("not a compact recording");
  ByteReader in(bytes.substr(magic.size()), 0);
  if (const auto version = in.fixed<std::uint32_t>(); version != tape_version) {
    throw Error(
        fmt::format("it has version {}, and this release reads version {}", version, tape_version));
  }
  return in.fixed<std::uint64_t>();
}

Block take_chunk(std::deque<BlockPtr>& blocks) {
  Block chunk{.opening = blocks.front()->opening};
  bool goes_on = true;
  while (goes_on) {
    const BlockPtr block = std::move(blocks.front());
    blocks.pop_front();
    chunk.bytes += block->bytes;
    chunk.weight += block->weight;
    goes_on = !blocks.empty() && blocks.front()->opening == Opening::none &&
              (block->opening != Opening::none || chunk.bytes.size() < usual_chunk_bytes);
  }
  return chunk;
}

std::string whole_file(std::deque<BlockPtr> blocks) {
  std::string bytes = header(0);
  while (!blocks.empty()) bytes += pack(take_chunk(blocks));
  return bytes + pack({.opening = Opening::end});
}

std::string pack(const Block& block) {
  const std::string frame = block.bytes.size() <= max_chunk_bytes ? to_frame(block.bytes) : "";
  if (frame.empty() || frame.size() > max_chunk_bytes) refuse_chunk();
  std::string bytes;
  ByteWriter out(bytes);
  out.fixed(static_cast<std::uint32_t>(frame.size()));
  out.fixed(static_cast<std::uint32_t>(std::min<std::size_t>(block.weight, UINT32_MAX)));
  out(block.opening);
  return bytes + frame;
}

ChunkHeader read_chunk_header(std::string_view bytes) {
  ByteReader in(bytes, 0);
  const ChunkHeader header{in.fixed<std::uint32_t>(), in.fixed<std::uint32_t>(),
                           static_cast<Opening>(in.fixed<std::uint8_t>())};
  if (header.packed_bytes == 0 || header.opening > Opening::end)
    throw Error("a chunk's header is damaged");
  if (header.packed_bytes > max_chunk_bytes) refuse_chunk();
  return header;
}

std::string unpack(const ChunkHeader& header, std::string_view packed) {
  return from_frame(packed, std::min<std::size_t>(header.weight, max_chunk_bytes));
}

}  // namespace shove::scene::tape
