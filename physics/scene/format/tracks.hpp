#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>
#include <shove/scene/tracks.hpp>

#include "world/continuation.hpp"

namespace shove::scene {

using detail::PoseAndVelocity;
using detail::Sample;

/// Values for many bodies at one step. Each sample's `body` is a place in the cast.
template <class Value>
struct Batch {
  int step = 0;
  std::shared_ptr<const std::vector<Sample<Value>>> samples;

  Batch(int at, std::vector<Sample<Value>> values)
      : step(at), samples(std::make_shared<const std::vector<Sample<Value>>>(std::move(values))) {}
};

/// Both lists are in order of step. A sample of a body that does not exist is skipped.
struct Tracks::Data {
  std::vector<std::string> cast;
  /// Velocities that are set before the step's script.
  std::vector<Batch<Vec2>> steering;
  /// All but the walls as the game's step left them. A recording that does not replay is brought
  /// back to each. They mean nothing once the hashes are gone.
  std::vector<Batch<PoseAndVelocity>> keyframes;
};

[[nodiscard]] const Tracks::Data& tracks_of(const Scene& scene);
/// Changes a copy, so that other scenes keep theirs.
void edit_tracks(Scene& scene, const std::function<void(Tracks::Data&)>& change);

template <class Value>
[[nodiscard]] std::span<const Batch<Value>> batches_at(const std::vector<Batch<Value>>& batches,
                                                       int step) {
  const auto found = std::ranges::equal_range(batches, step, {}, &Batch<Value>::step);
  return {found.begin(), found.end()};
}

[[nodiscard]] std::size_t count_samples(std::span<const Batch<Vec2>> steering);
/// The script with the steering among its entries.
[[nodiscard]] std::vector<ScriptEntry> whole_script(const Scene& scene);
[[nodiscard]] SetBody set_velocity(std::string name, Vec2 velocity);

}  // namespace shove::scene
