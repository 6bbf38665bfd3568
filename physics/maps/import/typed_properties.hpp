#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "files/effort.hpp"
#include "model/map.hpp"

namespace shove::scene::maps {

/// Turns the properties of either format into MapProperty. No value is refused.
class PropertyTyper {
 public:
  /// Objects are counted layer by layer, as in ImportedMap::objects.
  PropertyTyper(const Map& map, Effort& effort);

  /// `cells` leads from the columns and rows that a point names to the world. The work is charged
  /// to `owner`.
  [[nodiscard]] std::vector<MapProperty> typed(std::span<const Property> properties,
                                               const Affine& cells, const Value& owner);

 private:
  MapProperty typed(const Property& property, const Affine& cells, const Value& owner);
  void read_items(const Property& property, const Affine& cells, const Value& owner,
                  MapProperty& result);
  void read_reference(std::string_view id, MapProperty& result) const;

  Effort& effort_;
  std::unordered_map<std::string_view, std::size_t> objects_;  ///< By id.
};

}  // namespace shove::scene::maps
