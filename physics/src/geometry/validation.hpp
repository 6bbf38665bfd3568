#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <shove/math.hpp>

// Each check throws Error, with a message that begins with the name of the field.

namespace shove::detail {

[[noreturn]] void refuse(const char* field, const std::string& rule, double value);
[[noreturn]] void refuse_range(const char* field, double value, double low, double high);

/// For 3 to `most` distinct points whose edges do not cross. Returns twice the signed area.
double check_simple_outline(const std::vector<Vec2>& points, std::size_t most);

inline void check_range(const char* field, double value, double low, double high) {
  if (!(value >= low && value <= high)) refuse_range(field, value, low, high);
}

inline void check_finite(const char* field, float value) {
  if (!std::isfinite(value)) refuse(field, "must be finite", value);
}

inline void check_magnitude(const char* field, float value) {
  check_range(field, value, -max_magnitude, max_magnitude);
}

inline void check_magnitude(const char* field, Vec2 value) {
  check_magnitude(field, value.x);
  check_magnitude(field, value.y);
}

}  // namespace shove::detail
