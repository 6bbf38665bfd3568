#pragma once

#include <cstddef>
#include <string>

#include "json/value.hpp"

// Each gives at most `room` bytes, and throws Misread at `data` if `packed` is broken.

namespace shove::scene::maps {

/// Takes gzip too.
[[nodiscard]] std::string from_zlib(const json::Value& data, const std::string& packed,
                                    std::size_t room);
[[nodiscard]] std::string from_zstd(const json::Value& data, const std::string& packed,
                                    std::size_t room);

}  // namespace shove::scene::maps
