#pragma once

#include <string>
#include <unordered_map>

#include "files/effort.hpp"
#include "model/map.hpp"

namespace shove::scene::maps {

/// Reads objects, and each of their templates once.
class ObjectReader {
 public:
  ObjectReader(Documents& documents, Report& report, Effort& effort)
      : documents_(documents), report_(report), effort_(effort) {}

  /// `value` is in `file`. The gid is not looked up, so a tileset's templates cannot lead back to
  /// it.
  [[nodiscard]] Object read(const Value& value, const Document& file);

 private:
  const Object& read_template(const Value& source, const Document& file);

  Documents& documents_;
  Report& report_;
  Effort& effort_;
  std::unordered_map<const Document*, Object> templates_;
  std::map<std::pair<const Document*, std::string_view>, const Object*> by_spelling_;
};

/// Such as `object 12 "door"`, for the report.
[[nodiscard]] std::string mention(const Object& object);

}  // namespace shove::scene::maps
