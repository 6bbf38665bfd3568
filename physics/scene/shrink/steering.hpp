#pragma once

#include <span>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

// Edits of the velocities that a script sets. Each try copies and plays the scene, so shrinking
// keeps them as tracks, which are many times quicker at both.

namespace shove::scene {

/// More changes of velocity than this stay in a small scene's tracks.
inline constexpr std::size_t most_scripted_velocities = 20'000;

/// With the script's plain changes of velocity moved to its tracks.
[[nodiscard]] Scene with_steering_gathered(Scene scene);
/// The reverse.
[[nodiscard]] Scene with_steering_scripted(Scene scene);

/// The bodies that are steered more often than this.
[[nodiscard]] std::vector<std::string> steered_bodies(const Scene& scene, std::size_t times);
/// Cuts the time up to `last_step` into so many runs, and gives each of these bodies its mean
/// velocity over each run.
[[nodiscard]] Scene with_steady_velocities(Scene scene, std::span<const std::string> names,
                                           int runs, int last_step);
void drop_steering(Scene& scene, std::span<const std::string> names);

}  // namespace shove::scene
