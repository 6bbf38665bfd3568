// Soft bodies are springs round a hard core, which lines.cpp gives them. One that has sunk into a
// neighbour which does not get out of its way eases off, wholly once it is halfway to the core. So
// no pressure builds up.

#include <algorithm>

#include "narrow/body_geometry.hpp"
#include "step/nudges.hpp"
#include "step/predict.hpp"

namespace shove::detail {
namespace {

/// In a pile, a body's shares add up to no more than this, or its springs would overshoot.
constexpr float most_shares = 4;
/// Nor does it ease off within fewer steps than this, or it would stop and start by turns.
constexpr float easing_steps = 2;

}  // namespace

void Nudges::soften(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  const Vec2 drive = frame_.awake[state_.awake_indices[slot]].predicted;
  const float distance = length(drive);
  const Vec2 heading = distance > 0 ? drive / distance : Vec2(0, 0);
  partings_.clear();
  float shares = 0;
  float easing = 0;
  std::uint32_t ahead = none;
  for (const auto [other_slot, contact] : state_.pairs_of(slot)) {
    if (contact == none || !state_.is(other_slot, Manner::soft)) continue;
    const Body& other = state_.bodies[other_slot];
    const Gap gap = body.kind == Kind::disk && other.kind == Kind::disk
                        ? gap_of_disks(other.position - body.position, body.radius + other.radius)
                        : gap_at(state_, {slot, body.position}, {other_slot, other.position});
    if (gap.distance >= -slop_of(body, other)) continue;
    if (state_.awake_indices[other_slot] == none) wake_in_step(state_, frame_, other_slot);
    if (!state_.may_push(other_slot, slot)) continue;
    const float share = state_.may_push(slot, other_slot)
                            ? body.inverse_mass / (body.inverse_mass + other.inverse_mass)
                            : 1;
    const float core = softness_depth(state_, slot, other_slot);
    const float depth = std::min(-gap.distance, core);
    // Two on one spot find the same normal, and must not go the same way.
    const Vec2 towards =
        other.position == body.position && other_slot < slot ? -gap.normal : gap.normal;
    const float parting =
        std::min(tolerance::soft_parting * depth, state_.parting_limit(slot, other_slot));
    partings_.push_back({other_slot, towards * (-share * parting)});
    shares += share;
    const float facing = std::min(2 * dot(towards, heading), 1.0F);
    if (facing <= 0) continue;
    const float sunk = std::min(depth / std::max(core / 2, easing_steps * distance), 1.0F);
    const float getting_away = std::clamp(dot(other.last_move, heading) / distance, 0.0F, 1.0F);
    const float hindrance =
        facing * sunk * (1 - getting_away) * std::min(share / tolerance::easing_share, 1.0F);
    if (hindrance > easing) {
      easing = hindrance;
      ahead = other_slot;
    }
  }
  add(Stage::soft, slot, {ahead, drive * -easing});
  const float scale = most_shares / std::max(shares, most_shares);
  for (const auto& [cause, move] : partings_) add(Stage::soft, slot, {cause, move * scale});
}

}  // namespace shove::detail
