#include "solver/relaxation.hpp"

#include <algorithm>
#include <array>

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

/// One that makes just its own move and turn may touch nothing, and must then make all of them.
bool is_deflected(const Problem& problem, std::uint32_t index) {
  return problem.bodies[index].move != problem.own_move(problem.bodies[index]) ||
         (!problem.rotors.empty() && problem.rotors[index].turn != problem.rotors[index].predicted);
}

/// Products of a body's move and its last one, with turns measured at the rim.
struct Progress {
  Progress(const Problem& problem, std::uint32_t index) {
    const std::uint32_t slot = problem.bodies[index].slot;
    const DVec2 last_move = problem.stored(slot).last_move;
    DVec2 move = problem.bodies[index].move;
    double turn = 0;
    double last_turn = 0;
    if (!problem.rotors.empty() && problem.rotors[index].rim > 0) {
      const Rotor& rotor = problem.rotors[index];
      turn = rotor.turn * rotor.rim;
      last_turn = double{problem.state->bodies[slot].last_turn} * radians_per_degree * rotor.rim;
      move -= perpendicular(DVec2(problem.state->step_bodies[slot].centre)) * rotor.turn;
    }
    now = dot(move, move) + turn * turn;
    last = dot(last_move, last_move) + last_turn * last_turn;
    turns = turn * last_turn;
    both = dot(move, last_move) + turns;
  }

  double now;
  double last;
  double turns;  ///< The part of `both` that the turns make.
  double both;
};

/// One reversal is no flip, so the first halving costs nothing.
float fraction_at(std::uint32_t level) {
  constexpr std::array<float, levels_per_halving> quarters{2, 1.68F, 1.42F, 1.18F};
  return quarters[level % levels_per_halving] /
         static_cast<float>(1U << level / levels_per_halving);
}

}  // namespace

void relax(const Problem& problem, std::vector<Relaxation>& changes, Buffer<SlowedBody>& slowed) {
  bool steady = true;
  float longest = 0;
  for (const SolverBody& body : problem.bodies.subspan(1)) {
    const Vec2 own = problem.own_move(body);
    steady = own == problem.stored(body.slot).intended;
    longest = std::max(longest, dot(own, own));
    if (!steady) break;
  }
  if (!steady && problem.state->any_relaxed_until <= problem.state->step_count) return;
  for (std::uint32_t i = 1; i < problem.bodies.size(); ++i) {
    const std::uint32_t slot = problem.bodies[i].slot;
    const std::uint32_t before = problem.state->relaxation_of(slot);
    const std::uint32_t decayed = before - std::min(before, 1U);
    std::uint32_t level = 0;
    if (steady) {
      const Progress progress(problem, i);
      const double noise = tolerance::slop * problem.stored(slot).width;
      // One that goes at half the speed of the fastest is being pushed along, and must not snag.
      const bool gets_along = 4 * progress.now > longest && longest > 0;
      const bool rocks = progress.turns < -noise * noise && !gets_along;
      const bool turns_back = (progress.both < 0 || rocks) &&
                              (before > 0 || std::min(progress.now, progress.last) > noise * noise);
      level = turns_back   ? std::min(before + levels_per_halving, tolerance::most_relaxation)
              : gets_along ? 0
                           : decayed;
    }
    changes.push_back({slot, level});
    if (level > levels_per_halving && is_deflected(problem, i))
      slowed.append() = {i, fraction_at(level)};
  }
}

}  // namespace shove::detail
