#pragma once

#include <memory>

#include "bench/workload.hpp"

namespace shove::bench {

/// In a peer, furniture has momentum, and this slows it as a floor would.
inline constexpr float furniture_damping = 10;

[[nodiscard]] inline bool is_furniture(const BodyDef& body) {
  return body.mass != infinite_mass && body.velocity == Vec2(0, 0);
}

// The workload must outlive the engine.
[[nodiscard]] std::unique_ptr<Engine> make_box2d(const Workload& workload);
[[nodiscard]] std::unique_ptr<Engine> make_chipmunk(const Workload& workload);

}  // namespace shove::bench
