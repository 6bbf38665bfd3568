#pragma once

#include <functional>
#include <optional>

#include <shove/math.hpp>

namespace shove {

/// How overlapping bodies are pushed apart.
enum class Solver {
  robust,    ///< Holds at walls, in jams and at any speed.
  pairwise,  ///< The textbook method, to learn from and compare with.
};

/// How the pairs that may touch are found.
enum class BroadPhase {
  sweep,        ///< Pairs only neighbours, as a sweep along x would.
  brute_force,  ///< Tests every bounding box: the sweep's oracle, with the same results.
};

/// How a world steps. Each may be changed between any two steps.
struct Settings {
  float steps_per_second = 60;   ///< 1 to 100,000.
  std::optional<Aabb> bounds{};  ///< Four walls that face inwards. `max` must be above `min`.
  Solver solver = Solver::robust;
  int iterations = 4;  ///< Sets the passes over a crowd's contacts, 1 to 10,000.
  BroadPhase broad_phase = BroadPhase::sweep;
  bool push = true;        ///< Off: detect only.
  bool bounce = true;      ///< Off: no contact changes a velocity.
  bool events = true;      ///< Off: no events and no callbacks. Contacts are still kept.
  bool continuous = true;  ///< Off: fast bodies can pass through things.
  bool sleep = true;       ///< Off: bodies at rest are tested in every step.
  float crush_ratio = 10;  ///< A crush needs a pusher this many times heavier. 0 or more.
  int threads = 1;         ///< 1 to 64. Results do not depend on it.
  bool simd = true;        ///< Off: no vector instructions. Results do not depend on it.

  bool operator==(const Settings&) const = default;
};

/// Lends a step the game's own threads. It calls job(0) to job(count - 1) once each, in any order
/// and on any threads, and returns when all have returned. `count` is at most Settings::threads. No
/// job waits for another or throws, and the runner must not throw or use the world.
using JobRunner = std::function<void(int count, const std::function<void(int)>& job)>;

/// Throws the Error that World::set_settings would, for a value out of its range.
void validate(const Settings& settings);

}  // namespace shove
