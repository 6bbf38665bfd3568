#include "files/compression.hpp"

#include <new>

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "json/reading.hpp"

namespace shove::scene::maps {

using json::Misread;
using json::Value;

std::string from_zlib(const Value& data, const std::string& packed, std::size_t room) {
  constexpr int either_header = MAX_WBITS + 32;
  std::string bytes(room, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(room);
  const int status = inflate(&stream, Z_FINISH);
  const char* cause = stream.msg != nullptr ? stream.msg : "it is cut off";
  inflateEnd(&stream);
  if (status != Z_STREAM_END && stream.avail_out > 0) {
    throw Misread(data, fmt::format("the zlib or gzip data is broken: {}", cause));
  }
  bytes.resize(room - stream.avail_out);
  return bytes;
}

std::string from_zstd(const Value& data, const std::string& packed, std::size_t room) {
  std::string bytes(room, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
  if (ZSTD_isError(size) != 0) {
    throw Misread(data, fmt::format("the zstd data is broken: {}", ZSTD_getErrorName(size)));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace shove::scene::maps
