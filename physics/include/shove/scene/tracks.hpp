#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include <shove/scene/scene.hpp>

/// @file
/// A scene's Tracks. Steering is the velocities that a game set before each step's script.
/// Keyframes are the poses that it saw, to which a recording that does not replay is brought back.
/// A change leaves the tracks of other scenes alone.

namespace shove::scene {

/// How many velocities the tracks set in all.
[[nodiscard]] std::size_t count_steering(const Scene& scene);
/// How many they set before that step's script.
[[nodiscard]] std::size_t count_steering(const Scene& scene, int step);
/// Whether they set any after that step.
[[nodiscard]] bool steers_after(const Scene& scene, int step);
/// Drops the steering of later steps.
void cut_steering_after(Scene& scene, int step);

[[nodiscard]] bool has_keyframes(const Scene& scene);
/// Drops the keyframes of later steps; -1 drops all.
void cut_keyframes_after(Scene& scene, int step);
/// For an edit, after which the scene is no recording: drops its hashes and keyframes.
void forget_outcome(Scene& scene);

/// The bodies that the tracks name. The span lasts until they change.
[[nodiscard]] std::span<const std::string> tracked_names(const Scene& scene);
/// Calls `rename` with each of those names.
void rename_in_tracks(Scene& scene, const std::function<void(std::string&)>& rename);
/// Gives the scene its own tracks, so that a copy of a live run stays as it is while the run grows.
void unshare_tracks(Scene& scene);

}  // namespace shove::scene
