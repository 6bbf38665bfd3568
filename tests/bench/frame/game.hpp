#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <shove/math.hpp>

// All of a survivors game's calls. Each language has a copy, which must give the same hash.

namespace shove::bench::frame {

/// Bodies are numbered in this order, and are added in it.
enum Kind : std::uint8_t { hero, enemy, bullet, pillar, pickup, aura };

struct Species {
  std::size_t first;
  std::size_t count;
  float radius;
  std::uint32_t layers;
  std::uint32_t mask;
};

inline constexpr std::uint32_t enemy_layer = 2;
inline constexpr std::array<Species, 6> species{{{0, 1, 0.5F, 1, ~0U},
                                                 {1, 5000, 0.4F, enemy_layer, ~0U},
                                                 {5001, 500, 0.1F, 4, enemy_layer},
                                                 {5501, 200, 0.8F, 16, ~0U},
                                                 {5701, 1000, 0.3F, 8, 1},
                                                 {6701, 1, 3, 4, enemy_layer}}};
inline constexpr std::size_t body_count = 6702;
inline constexpr float step_seconds = 1.0F / 60;

class Physics {
 public:
  virtual ~Physics() = default;
  /// Removes the body that had this number, if there was one.
  virtual void spawn(std::size_t body, Kind kind, Vec2 position, Vec2 velocity) = 0;
  /// From the hero on, as is the next.
  virtual void steer(std::span<const Vec2> velocities) = 0;
  virtual void read(std::span<Pose> poses) = 0;
  /// Returns how many contacts began that the game cares about.
  virtual std::size_t step() = 0;
  virtual std::size_t enemies_at_hero() = 0;
  virtual std::size_t enemies_within(Vec2 centre, float radius) = 0;
  virtual bool has_nearest(Vec2 point, float max_distance) = 0;
  [[nodiscard]] virtual std::uint64_t hash() const { return 0; }
};

[[nodiscard]] std::unique_ptr<Physics> make_shove();
[[nodiscard]] std::unique_ptr<Physics> make_grid();
[[nodiscard]] std::unique_ptr<Physics> make_box2d();

}  // namespace shove::bench::frame
