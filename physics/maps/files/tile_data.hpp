#pragma once

#include <cstdint>
#include <vector>

#include "files/members.hpp"

namespace shove::scene::maps {

enum class Compression { none, zlib, gzip, zstd };

struct TileEncoding {
  bool base64 = false;
  Compression compression = Compression::none;
};

[[nodiscard]] TileEncoding read_encoding(const Value& layer);

/// The `count` gids in `data`. Throws Misread if it holds any other number, and never unpacks more.
[[nodiscard]] std::vector<std::uint32_t> read_gids(const Value& data, TileEncoding encoding,
                                                   std::size_t count);

}  // namespace shove::scene::maps
