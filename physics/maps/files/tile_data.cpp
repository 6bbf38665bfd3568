#include "files/tile_data.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include <fmt/core.h>
#include <xtl/xbase64.hpp>

#include "files/compression.hpp"

namespace shove::scene::maps {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t gid_bytes = 4;

[[noreturn]] void refuse_count(const Value& data, std::size_t found, std::size_t count) {
  throw Misread(data, fmt::format("holds {} cells, but width times height is {}",
                                  found > count ? "more" : std::to_string(found), count));
}

void append_csv(const Value& data, std::size_t count, std::vector<std::uint32_t>& gids) {
  const std::string_view text = data.text;
  const auto skip_blanks = [&](std::size_t at) {
    while (at < text.size() && static_cast<unsigned char>(text[at]) <= ' ') ++at;
    return at;
  };
  for (std::size_t at = skip_blanks(0); at < text.size();) {
    std::int64_t gid = 0;
    const auto [stop, error] = std::from_chars(text.data() + at, text.data() + text.size(), gid);
    auto end = static_cast<std::size_t>(stop - text.data());
    if (text.substr(end).starts_with(".0"))
      end = std::min(text.find_first_not_of('0', end + 1), text.size());
    const std::size_t next = skip_blanks(end);
    const bool comma = next < text.size() && text[next] == ',';
    // Some exporters write a flipped tile as a negative number.
    if (error != std::errc{} || gid < INT32_MIN || gid > UINT32_MAX ||
        (!comma && next == end && next < text.size())) {
      throw Misread(data,
                    fmt::format("cell {} is {}, which is not a tile's number", gids.size() + 1,
                                excerpt(text.substr(at, text.find_first_of(",\r\n", at) - at))));
    }
    if (gids.size() == count) refuse_count(data, count + 1, count);
    gids.push_back(static_cast<std::uint32_t>(gid));
    at = comma ? skip_blanks(next + 1) : next;
  }
}

std::string from_base64(const Value& data) {
  std::string digits = data.text.substr(0, data.text.find_last_not_of("= \t\r\n") + 1);
  std::erase_if(digits, [](char c) { return blanks.find(c) != std::string_view::npos; });
  // The decoder has no errors of its own.
  const std::size_t wrong =
      digits.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
  if (wrong != std::string::npos) {
    throw Misread(data, "not base64: it holds " + excerpt(digits.substr(wrong, 1)));
  }
  return xtl::base64decode(digits);
}

std::vector<std::uint32_t> unpack_gids(const Value& data, Compression compression,
                                       std::size_t count) {
  std::string bytes = from_base64(data);
  // With room for one more, too many cells show as such.
  const std::size_t room = (count + 1) * gid_bytes;
  if (compression == Compression::zstd) {
    bytes = from_zstd(data, bytes, room);
  } else if (compression != Compression::none) {
    bytes = from_zlib(data, bytes, room);
  }
  if (bytes.size() > count * gid_bytes) refuse_count(data, count + 1, count);
  if (bytes.size() < count * gid_bytes) refuse_count(data, bytes.size() / gid_bytes, count);
  std::vector<std::uint32_t> gids(count);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    gids[i / gid_bytes] |= std::uint32_t{static_cast<unsigned char>(bytes[i])}
                           << (i % gid_bytes * 8);
  }
  return gids;
}

}  // namespace

TileEncoding read_encoding(const Value& layer) {
  return {choice_member(layer, "encoding", {"csv", "base64"}) == 1,
          static_cast<Compression>(
              choice_member(layer, "compression", {"none", "zlib", "gzip", "zstd"}))};
}

std::vector<std::uint32_t> read_gids(const Value& data, TileEncoding encoding, std::size_t count) {
  if (data.kind != json::Kind::list && data.kind != json::Kind::string) {
    json::refuse(data, "a list of tile numbers, or text");
  }
  if (encoding.base64 && data.kind == json::Kind::string) {
    return unpack_gids(data, encoding.compression, count);
  }
  // The parser has packed the plain numbers of a list; any in quotes are left as its items.
  if (!data.items.empty() && !data.text.empty()) json::refuse(data.items[0], "a tile's number");
  std::vector<std::uint32_t> gids;
  append_csv(data, count, gids);
  for (const Value& item : data.items) append_csv(item, count, gids);
  if (gids.size() != count) refuse_count(data, gids.size(), count);
  return gids;
}

}  // namespace shove::scene::maps
