#pragma once

#include <map>
#include <unordered_map>

#include "model/map.hpp"
#include "model/reading.hpp"

namespace shove::scene::maps {

/// Reads objects, and each of their templates once.
class ObjectReader {
 public:
  explicit ObjectReader(const Reading& reading) : reading_(reading) {}

  /// `value` is in `file`. The gid is not looked up, so a tileset's templates cannot lead back to
  /// it.
  [[nodiscard]] Object read(const Value& value, const Document& file);

 private:
  const Object& read_template(const Value& source, const Document& file);

  const Reading& reading_;
  std::unordered_map<const Document*, Object> templates_;
  std::map<std::pair<const Document*, std::string_view>, const Object*> by_spelling_;
};

}  // namespace shove::scene::maps
