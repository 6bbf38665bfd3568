// Takes the place of xml.cpp and compression.cpp where SHOVE_MAP_CODECS is off.

#include "files/compression.hpp"
#include "files/xml.hpp"
#include "json/reading.hpp"

namespace shove::scene::maps {
namespace {

[[noreturn]] void refuse_compressed(const json::Value& data) {
  throw json::Misread(data,
                      "this build has SHOVE_MAP_CODECS off, and reads no compressed layers; "
                      "set the map's tile layer format to CSV");
}

}  // namespace

json::Value parse_xml(const std::string& /*text*/) {
  throw json::SyntaxError(1,
                          "this build has SHOVE_MAP_CODECS off, and reads no XML; "
                          "export the map as JSON, with its tilesets embedded");
}

std::string from_zlib(const json::Value& data, const std::string& /*packed*/,
                      std::size_t /*room*/) {
  refuse_compressed(data);
}

std::string from_zstd(const json::Value& data, const std::string& /*packed*/,
                      std::size_t /*room*/) {
  refuse_compressed(data);
}

}  // namespace shove::scene::maps
