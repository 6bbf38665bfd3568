#pragma once

#include <memory>
#include <numbers>

#include "bench/workload.hpp"

namespace shove::bench {

/// In a peer, furniture has momentum, and this slows it as a floor would.
inline constexpr float furniture_damping = 10;

[[nodiscard]] inline bool is_furniture(const BodyDef& body) {
  return body.mass != infinite_mass && body.velocity == Vec2(0, 0);
}

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

/// How Box2D's walkers get their velocities.
enum class Drive {
  velocity,
  mover_joint,  ///< With a limited force: slower, and much firmer in crowds.
};

// The workload must outlive the engine.
[[nodiscard]] std::unique_ptr<Engine> make_box2d(const Workload& workload, Drive drive,
                                                 int threads);
[[nodiscard]] std::unique_ptr<Engine> make_chipmunk(const Workload& workload);
[[nodiscard]] std::unique_ptr<Engine> make_shove_c(const Workload& workload, int threads);

}  // namespace shove::bench
