#pragma once

#include <optional>
#include <unordered_map>

#include <shove/scene/scene.hpp>

#include "model/properties.hpp"

namespace shove::scene::maps {

/// Starts a Body::attached_to that holds an object's id. No text in a map has it.
inline constexpr char object_id_mark = '\0';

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
