#include "solver/relaxation.hpp"

namespace shove::detail {
namespace {

/// Its predicted move without any nudge.
Vec2 own_move(const State& state, const Frame& frame, std::uint32_t slot) {
  return std::ranges::binary_search(frame.nudged, slot)
             ? state.bodies[slot].velocity / state.settings.steps_per_second
             : state.moves[slot].predicted;
}

/// Products of a body's move and its last one, with turns measured at the rim.
struct Progress {
  Progress(const State& state, std::uint32_t slot) {
    const Body& body = state.bodies[slot];
    const StepMove& solved = state.moves[slot];
    const DVec2 last_move = body.last_move;
    const DVec2 move = solved.move - perpendicular(state.step_bodies[slot].centre) * solved.turn;
    const double turn = solved.turn * body.swing;
    const double last_turn = body.last_turn * radians_per_degree * body.swing;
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

void relax(const State& state, Frame& frame, const Island& island, Buffer<SlowedBody>& slowed) {
  slowed.clear();
  bool steady = true;
  float longest = 0;
  for (const std::uint32_t slot : island.bodies) {
    const Vec2 own = own_move(state, frame, slot);
    steady = steady && own == state.bodies[slot].intended;
    longest = std::max(longest, dot(own, own));
  }
  for (const std::uint32_t slot : island.bodies) {
    const std::uint32_t before = state.relaxation_of(slot);
    std::uint32_t level = 0;
    if (steady) {
      const Progress progress(state, slot);
      const double noise = tolerance::slop * state.bodies[slot].width;
      // One that goes at half the speed of the fastest is being pushed along, and must not snag.
      const bool gets_along = 4 * progress.now > longest && longest > 0;
      const bool rocks = progress.turns < -noise * noise && !gets_along;
      const bool turns_back = (progress.both < 0 || rocks) &&
                              (before > 0 || std::min(progress.now, progress.last) > noise * noise);
      level = turns_back   ? std::min(before + levels_per_halving, tolerance::most_relaxation)
              : gets_along ? 0
                           : before - std::min(before, 1U);
    }
    frame.relaxed.push_back({slot, level});
    // One that makes just its own move and turn may touch nothing, and must then make all of them.
    const Turn turn = frame.turn_of(state.awake_indices[slot]);
    if (level > levels_per_halving &&
        (state.moves[slot].move != own_move(state, frame, slot) || turn.solved != turn.predicted))
      slowed.append() = {slot, fraction_at(level)};
  }
}

}  // namespace shove::detail
