#include "solver/relaxation.hpp"

#include <algorithm>
#include <array>

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

constexpr std::uint32_t levels_per_halving = 4;

/// Its predicted move without any nudge.
Vec2 own_move_of(const Problem& problem, const SolverBody& body) {
  return std::ranges::binary_search(problem.frame->nudged, body.slot)
             ? problem.stored(body.slot).velocity / problem.state->settings.steps_per_second
             : body.predicted;
}

bool gets_along(const Problem& problem, std::uint32_t index, Vec2 own) {
  const Vec2 lost = own - problem.bodies[index].move;
  if (4 * dot(lost, lost) < dot(own, own)) return true;
  if (problem.rotors.empty()) return false;
  const Rotor& rotor = problem.rotors[index];
  return 2 * std::abs(rotor.predicted - rotor.turn) < std::abs(rotor.predicted);
}

}  // namespace

std::uint32_t relaxation_of(const Problem& problem) {
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    const SolverBody& body = problem.bodies[i];
    const Vec2 own = own_move_of(problem, body);
    if (own != problem.stored(body.slot).intended || gets_along(problem, i, own)) return 0;
  }
  // Products of the whole island's proposal and its last motion, with turns measured at the rim.
  double proposed = 0;
  double last = 0;
  double both = 0;
  float noise = 0;
  std::uint32_t level = 0;
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    const std::uint32_t slot = problem.bodies[i].slot;
    const Body& stored = problem.stored(slot);
    DVec2 move = problem.bodies[i].move;
    if (!problem.rotors.empty() && problem.rotors[i].matters) {
      const Rotor& rotor = problem.rotors[i];
      const double turn = rotor.turn * rotor.rim;
      const double last_turn =
          double{problem.state->details[slot].last_turn} * radians_per_degree * rotor.rim;
      move += rotor.swing();
      proposed += turn * turn;
      last += last_turn * last_turn;
      both += turn * last_turn;
    }
    proposed += dot(move, move);
    last += dot(stored.last_move, stored.last_move);
    both += dot(move, DVec2(stored.last_move));
    noise = std::max(noise, tolerance::slop * stored.width);
    level = std::max(level, problem.state->relaxation_of(slot));
  }
  const bool turns_back = both < 0 && 4 * both * both > proposed * last;
  // A first reversal counts only if the two moves are alike in size, and more than rounding.
  const bool flips =
      turns_back &&
      (level > 0 || (16 * last > proposed && 16 * proposed > last && last > noise * noise));
  return flips ? std::min(level + levels_per_halving, tolerance::most_relaxation)
               : level - std::min(level, 1U);
}

float fraction_at(std::uint32_t level) {
  constexpr std::array<float, levels_per_halving> quarters{1, 0.84F, 0.71F, 0.59F};
  return quarters[level % levels_per_halving] /
         static_cast<float>(1U << level / levels_per_halving);
}

}  // namespace shove::detail
