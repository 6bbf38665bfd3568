#pragma once

#include "model/reading.hpp"

namespace shove::scene::maps {

/// `list` may be null. `types` is what JSON has beside it before Tiled 1.2, or null.
[[nodiscard]] std::vector<Property> list_properties(const Value* list, const Value* types,
                                                    const Document& file, Report& report);
/// Those of a map, layer, tile or object.
[[nodiscard]] std::vector<Property> list_properties(const Value& owner, const Document& file,
                                                    Report& report);
[[nodiscard]] Properties read_properties(const Value& owner, const Document& file,
                                         const Reading& reading);

/// Tells `report` that the map uses a class, whose defaults it does not hold. `name` may be empty.
void note_class(std::string_view name, Report& report);

}  // namespace shove::scene::maps
