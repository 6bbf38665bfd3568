#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <shove/error.hpp>
#include <shove/scene/scene.hpp>

namespace shove::scene {

/// Where in a scene something is, by the file's names, so that a reader can find its line.
struct Place {
  std::string_view section;   ///< A field of the scene, such as "bodies".
  std::ptrdiff_t index = -1;  ///< In that list, if it is one.
  std::vector<std::string_view> fields;

  [[nodiscard]] Place field(std::string_view name) const {
    Place inner = *this;
    inner.fields.push_back(name);
    return inner;
  }
};

/// What validate(const Scene&) throws.
class Invalid : public Error {
 public:
  Invalid(Place where, std::string why);
  Place place;
  std::string cause;
};

/// Its values, but not the body that it ignores.
void check_query(const Query& query, const Place& place);

}  // namespace shove::scene
