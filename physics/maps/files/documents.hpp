#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <shove/scene/map.hpp>

#include "files/members.hpp"

namespace shove::scene::maps {

/// As read_file, or through the reader if there is one.
[[nodiscard]] std::string read_with(const FileReader& reader, const std::filesystem::path& path);

struct Document {
  std::filesystem::path path;
  Value root;
  const FileReader& reader;

  /// The file that this one calls `source`. A URL stays as it is.
  [[nodiscard]] std::filesystem::path resolve(std::string_view source) const;
};

/// The files of one map, each read once. Everything read from them points into their trees.
class Documents {
 public:
  explicit Documents(const FileReader& reader) : reader_(reader) {}

  /// Throws Error, or Misread.
  const Document& open_map(const std::filesystem::path& path);
  /// The "tileset", "template" or ldtk_level that the text `source` in the file `from` names.
  const Document& open(const Document& from, const Value& source, std::string_view type);
  /// With file and line.
  [[nodiscard]] std::string describe(const Misread& fault) const;

 private:
  const Document& add(const std::filesystem::path& path, std::string_view bytes);

  const FileReader& reader_;
  std::deque<Document> documents_;
  std::map<std::filesystem::path, const Document*> by_path_;
  std::size_t bytes_ = 0;
  std::size_t values_ = 0;
};

}  // namespace shove::scene::maps
