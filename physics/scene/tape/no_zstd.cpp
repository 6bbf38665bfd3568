// Takes the place of zstd_frames.cpp where SHOVE_MAP_CODECS is off.

#include "tape/chunks.hpp"

namespace shove::scene::tape {

std::string to_frame(std::string_view /*bytes*/) {
  throw Error("this build has SHOVE_MAP_CODECS off, and so no zstd for compact recordings");
}

std::string from_frame(std::string_view frame, std::size_t /*most_bytes*/) {
  return to_frame(frame);
}

}  // namespace shove::scene::tape
