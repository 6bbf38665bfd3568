#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <shove/scene/map.hpp>

#include "format/names.hpp"
#include "shapes/pieces.hpp"

namespace shove::scene::maps {

/// Whether a body may move or break, so that it must neither be split nor merged with others.
[[nodiscard]] bool is_one_thing(const Body& body);

/// Gathers a scene's bodies, within its limits.
class BodyList {
 public:
  /// One body like `model` for each piece, or one for them all if it is one thing. Their names
  /// start with `name`. Throws Misread at `source` for a value out of range or beyond a limit.
  void add(const Body& model, const Pieces& pieces, DVec2 shift, std::string_view name,
           const Value& source, const MapOrigin& origin);

  [[nodiscard]] std::size_t size() const { return bodies_.size(); }
  /// Sets the bodies and their origins. Throws Misread for a sensor that is attached to none of
  /// the others.
  void hand_over(const Map& map, ImportedMap& result);

 private:
  /// Gives each sensor that names its owner by an object's id the name of that object's first body.
  void name_attached_objects(const Map& map);
  void add_body(Body body, DVec2 position, std::string_view name, const Value& source);

  std::vector<Body> bodies_;
  std::vector<MapOrigin> origins_;
  NamePool names_;
  std::vector<std::pair<std::size_t, const Value*>> attached_;  ///< Each one's index and source.
  std::size_t bytes_ = 0;
};

}  // namespace shove::scene::maps
