#include "narrow/passage.hpp"

#include "narrow/turning.hpp"

namespace shove::detail {
namespace {

constexpr int most_advances = 1024;

}  // namespace

std::optional<Passage> passage_of_disks(DVec2 offset, DVec2 move, double radii) {
  const double speed_squared = dot(move, move);
  if (speed_squared == 0) return length(offset) <= radii ? std::optional(Passage{}) : std::nullopt;
  const double nearest = -dot(offset, move) / speed_squared;
  const DVec2 miss = offset + move * nearest;
  if (dot(miss, miss) > radii * radii) return std::nullopt;
  const double half = std::sqrt((radii * radii - dot(miss, miss)) / speed_squared);
  if (nearest - half > 1 || nearest + half < 0) return std::nullopt;
  return Passage{static_cast<float>(std::max(nearest - half, 0.0)),
                 static_cast<float>(std::min(nearest + half, 1.0))};
}

Placement Sweep::at(const State& state, float time) const {
  const float turn = turn_from + (turn_to - turn_from) * time;
  if (state.bodies[slot].hinged) {
    const Vec2 position = state.bodies[slot].position;
    return {slot, position + swing_of(state, slot, position, turn), turn};
  }
  return {slot, to - (to - from) * (1 - time), turn};
}

std::optional<Passage> passage_of(const State& state, const Sweep& a, const Sweep& b, float touch) {
  const Body& body_a = state.bodies[a.slot];
  const Body& body_b = state.bodies[b.slot];
  const Vec2 move = (b.to - b.from) - (a.to - a.from);
  const auto sweep_by = [&](const Sweep& sweep) {
    const bool matters =
        state.bodies[sweep.slot].kind != Kind::disk || state.bodies[sweep.slot].hinged;
    return matters && sweep.turn_from != sweep.turn_to
               ? sweep_of(state, sweep.slot, sweep.turn_to - sweep.turn_from)
               : 0;
  };
  const float sweep = sweep_by(a) + sweep_by(b);
  // Conservative advancement. Convex shapes that do not turn close no faster than along the normal.
  const bool convex = sweep == 0 && part_count(state, a.slot) * part_count(state, b.slot) == 1;
  const float least_advance = convex ? 0 : width_of(body_a, body_b) / 4;
  const auto first_touch = [&](float start, float direction) -> std::optional<float> {
    float elapsed = 0;
    for (int i = 0; i < most_advances && elapsed <= 1; ++i) {
      const float time = start + direction * elapsed;
      const Gap gap = gap_at(state, a.at(state, time), b.at(state, time));
      if (gap.distance <= touch) return time;
      const float closing = convex ? -direction * dot(gap.normal, move) : length(move) + sweep;
      if (closing <= 0) break;
      elapsed +=
          std::max(std::max(gap.distance - std::min(1.01F * touch, 0.0F), least_advance) / closing,
                   convex ? 1e-7F : 1.0F / most_advances);
    }
    return std::nullopt;
  };
  const std::optional<float> enters = first_touch(0, 1);
  if (!enters) return std::nullopt;
  return Passage{*enters, std::max(first_touch(1, -1).value_or(0), *enters)};
}

}  // namespace shove::detail
