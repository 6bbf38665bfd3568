#include "solver/problem.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {

void Rotor::set_turn(double radians) {
  turn = radians;
  if (!matters) return;
  rotation = std::abs(turn) <= std::numbers::pi / 4 ? small_rotation(turn)
                                                    : rotation_of(turn / radians_per_degree);
}

void Problem::set_motion(const BodyMotion& motion) {
  bodies[motion.body].move = motion.move;
  if (!rotors.empty()) rotors[motion.body].set_turn(motion.turn);
}

void Problem::restart() {
  for (SolverBody& body : bodies) body.move = body.predicted;
  for (Rotor& rotor : rotors) rotor.set_turn(rotor.predicted);
  for (const BodyMotion& motion : held) set_motion(motion);
}

float Problem::longest_travel() const {
  float square = 0;
  for (const SolverBody& body : bodies)
    square = std::max(square, dot(body.predicted, body.predicted));
  float longest = std::sqrt(square);
  for (std::uint32_t i = 1; i < rotors.size(); ++i)
    longest = std::max(longest, predicted_travel(i));
  for (const BodyMotion& body : held) longest = std::max(longest, length(body.move));
  return longest;
}

float Problem::launch_limit() const {
  float deepest = 0;
  for (const Constraint& constraint : constraints) deepest = std::max(deepest, -constraint.gap);
  // Springs and held bodies' moves come of pushes, so multiplying them would launch twice over.
  float drive = 0;
  for (std::uint32_t i = 1; i < bodies.size(); ++i) {
    const SolverBody& body = bodies[i];
    const float sprung =
        state->is(body.slot, Manner::soft) ? length(body.predicted) - length(own_move(body)) : 0;
    drive = std::max(drive, predicted_travel(i) - sprung);
  }
  // A wedge may throw a body or two that far, but a whole heap would pop.
  const float brisk = tolerance::heap_launch_per_move * drive;
  const auto thrown = static_cast<float>(std::ranges::count_if(
      bodies, [&](const SolverBody& body) { return dot(body.move, body.move) > brisk * brisk; }));
  const float share = tolerance::launched_in_full / std::max(thrown, tolerance::launched_in_full);
  return std::max(brisk + share * (tolerance::launch_per_move * drive - brisk), longest_travel()) +
         tolerance::launch_per_depth * deepest;
}

}  // namespace shove::detail
