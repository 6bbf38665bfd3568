#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <shove/scene/scene.hpp>

#include "files/members.hpp"
#include "files/report.hpp"

namespace shove::scene::maps {

/// A custom property that is named as a body field.
struct Trait {
  std::size_t field = 0;  ///< Index in all_body_fields().
  const Value* value = nullptr;
};

/// What the custom properties of a layer, tile or object say about its bodies.
struct Properties {
  std::optional<bool> solid;
  std::vector<Trait> traits;  ///< At most one for each field.

  /// These, with `stronger` winning where both speak.
  [[nodiscard]] Properties under(const Properties& stronger) const;
};

/// `list` may be null. The names of the properties that mean nothing here go to `report`.
[[nodiscard]] Properties read_properties(const Value* list, Report& report);

/// Tells `report` that the map uses a class, whose defaults it does not hold. `name` may be empty.
void note_class(std::string_view name, Report& report);

/// Reads each trait once, and only when a body needs it: a game may give such names its own meaning
/// on things that are not solid.
class TraitReader {
 public:
  /// A body of infinite mass, changed as `properties` say. Throws Misread for a bad value.
  [[nodiscard]] Body body_with(const Properties& properties, Report& report);

 private:
  std::unordered_map<const Value*, std::optional<Body>> read_;  ///< None: it is left out.
};

}  // namespace shove::scene::maps
