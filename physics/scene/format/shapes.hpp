#pragma once

#include <string>

#include <shove/shape.hpp>

#include "json/value.hpp"

namespace shove::scene {

/// Reads the form; the values are left to validate().
[[nodiscard]] Shape read_shape(const json::Value& value);
[[nodiscard]] std::string shape_text(const Shape& shape);

}  // namespace shove::scene
