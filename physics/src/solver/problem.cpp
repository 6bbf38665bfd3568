#include "solver/problem.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {

void Problem::set_motion(const BodyMotion& motion) {
  bodies[motion.body].move = motion.move;
  if (!rotors.empty()) rotors[motion.body].turn = motion.turn;
}

void Problem::restart() {
  for (SolverBody& body : bodies) body.move = body.aim;
  for (Rotor& rotor : rotors) rotor.turn = rotor.predicted;
  for (const BodyMotion& motion : held) set_motion(motion);
}

float Problem::launch_limit() const {
  float deepest = 0;
  for (const Constraint& constraint : constraints) deepest = std::max(deepest, -constraint.gap);
  float drive = 0;
  for (std::uint32_t i = 1; i < bodies.size(); ++i) drive = std::max(drive, predicted_travel(i));
  // These come of pushes, so multiplying them would launch twice over.
  float longest = 0;
  for (const SolverBody& body : bodies) longest = std::max(longest, length(body.aim));
  for (const BodyMotion& body : held) longest = std::max(longest, length(body.move));
  // A wedge may throw a body or two that far, but a whole heap would pop.
  const float brisk = tolerance::heap_launch * drive;
  const auto thrown = static_cast<float>(std::ranges::count_if(
      bodies, [&](const SolverBody& body) { return dot(body.move, body.move) > brisk * brisk; }));
  const float share = tolerance::heap_launch / std::max(thrown, tolerance::heap_launch);
  return std::max(brisk + share * (tolerance::launch * drive - brisk), longest) +
         tolerance::heap_launch * deepest;
}

}  // namespace shove::detail
