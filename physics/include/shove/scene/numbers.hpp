#pragma once

#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

/// @file
/// The numbers of a body by name, as a sweep varies them.

namespace shove::scene {

/// One number of a body, which can be changed in place.
struct NamedNumber {
  std::string name;  ///< Its path in a file, with x and y for a vector: "hinge.pivot.x".
  float* value;
};

/// Each number that the body has now.
[[nodiscard]] std::vector<NamedNumber> named_numbers(Body& body);
/// The body as the scene starts, or as the script first adds it. Null if there is none.
[[nodiscard]] Body* first_body_named(Scene& scene, const std::string& name);
/// The number, spelled as files may spell it, and with or without "shape.". Throws Error, listing
/// the body's numbers, if it has no such.
[[nodiscard]] float& number_named(Body& body, const std::string& name);

}  // namespace shove::scene
