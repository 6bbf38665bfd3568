#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/documents.hpp"
#include "files/report.hpp"

namespace shove::scene::maps {

/// A custom property or a field, as its file has it.
struct Property {
  std::string_view name;
  std::string_view type;           ///< In the format's own words. It may be empty.
  const Value* value = nullptr;    ///< Null for none.
  const Document* file = nullptr;  ///< What a path in it starts from.
};

/// A property that is named as a body field.
struct Trait {
  std::size_t field = 0;  ///< Index in body_fields().
  const Value* value = nullptr;
};

/// The custom properties of a layer, tile or object, and what they say about its bodies.
struct Properties {
  std::optional<bool> solid;
  std::vector<Trait> traits;                                        ///< At most one for each field.
  std::vector<std::shared_ptr<const std::vector<Property>>> lists;  ///< The weakest first.

  /// These, with `stronger` winning where both speak.
  [[nodiscard]] Properties under(const Properties& stronger) const;
  /// The strongest of each name, in order of first mention.
  [[nodiscard]] std::vector<Property> merged() const;
};

/// Finds what properties say about bodies.
class PropertySorter {
 public:
  /// `marks` is MapOptions::properties. The names of those that say nothing go to `report`.
  PropertySorter(std::span<const std::string> marks, Report& report);

  [[nodiscard]] Properties sort(std::vector<Property> list);
  /// Whether the property is one that makes a tile solid, with that value.
  [[nodiscard]] bool says_solid(const Property& property) const;
  /// Warns of each mark that was asked for, and that nothing has had.
  void warn_of_unused(Report& warnings) const;

 private:
  struct Mark {
    std::string_view spelling;
    bool missed = false;  ///< It was asked for, and has not been met so far.
  };

  bool take(const Property& property, Properties& properties);

  std::vector<Mark> marks_;
  Report& report_;
};

}  // namespace shove::scene::maps
