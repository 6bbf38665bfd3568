#pragma once

#include <span>
#include <string>
#include <vector>

#include <shove/scene/edit.hpp>
#include <shove/scene/scene.hpp>

// The ways in which a scene can be made smaller. None checks that the result still fails.

namespace shove::scene {

/// Drops their pairs and script entries too, and keeps a state block usable.
[[nodiscard]] Scene without_bodies(const Scene& scene, std::span<const std::string> names);
/// Keeps a state block usable.
[[nodiscard]] Scene without_pairs(const Scene& scene, std::span<const Pair> pairs);
/// The numbers that describe its bodies and pairs, also in its script.
[[nodiscard]] std::vector<float*> numbers_in(Scene& scene);

}  // namespace shove::scene
