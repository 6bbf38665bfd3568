#include "step/crowds.hpp"

#include <algorithm>
#include <cmath>

#include "narrow/axes.hpp"
#include "narrow/turning.hpp"
#include "simd/kernels.hpp"
#include "solver/clearance.hpp"

namespace shove::detail {
namespace {

float core_for(std::uint32_t bodies) {
  return bodies > tolerance::small_crowd ? tolerance::core : tolerance::thin_core;
}

/// How much of its aim a driver keeps, that `made` so much of `wanted` with its finite mass. A
/// small loss is only that mass's fault.
float driven_fraction(float made, float wanted) {
  const float unhindered = wanted * (1 - 4 / tolerance::driver_margin);
  return made >= unhindered ? 1 : made > 0 ? made / unhindered : 0;
}

}  // namespace

/// Crowds grow as constraints join bodies to them, and only this finds that they have shrunk.
void Crowds::take_census() {
  counted_.clear();
  for_each_bit(state_.crowd_bits, [&](std::uint32_t seed) {
    if (counted_.contains(seed)) return;
    island_.gather(state_, seed);
    // Well within what the direct solver can afford, or an island would pass to and fro.
    const bool dear = island_.cost(state_) > 0.5F;
    // The direct solver would undo at once the overlap that a large one is still giving back.
    const auto is_easing = [&](std::uint32_t id) {
      const Lane lane = state_.table.lane(id);
      return lane.push() <= 0 && lane.correction() > tolerance::turn_error * lane.width() &&
             lane.softness() == 0;
    };
    const bool stays = dear || (island_.bodies.size() > tolerance::small_crowd &&
                                std::ranges::any_of(island_.constraints, is_easing));
    for (const std::uint32_t slot : island_.bodies) {
      counted_.insert(slot);
      state_.set_core(slot, stays ? core_for(island_.bodies.size()) : 0);
    }
  });
}

void Crowds::measure_masses() {
  awake_.clear();
  std::array<std::uint32_t, 256> counts{};  // By the exponent of the inverse mass.
  float longest = 0;
  for (std::size_t word = 0; word < state_.crowd_bits.size(); ++word) {
    for_each_bit(state_.crowd_bits[word] & frame_.awake_bits[word], word, [&](std::uint32_t slot) {
      awake_.append() = slot;
      const std::uint32_t index = state_.awake_indices[slot];
      const AwakeBody& body = frame_.awake[index];
      ++counts[std::bit_cast<std::uint32_t>(body.inverse_mass) >> 23U];
      if (dot(body.predicted, body.predicted) > longest) [[unlikely]] {
        const float stride = tolerance::crowd_stride * state_.bodies[slot].width;
        longest = std::max(longest, std::min(dot(body.predicted, body.predicted), stride * stride));
      }
      if (const float turn = frame_.turns[index]; turn != 0) [[unlikely]]
        longest = std::max(longest, sweep_of(state_, slot, turn) * sweep_of(state_, slot, turn));
    });
  }
  longest_move_ = std::sqrt(longest);
  StepScale& scale = frame_.scale;
  scale.corrects = !awake_.empty() || state_.uses(Options::soft);

  scale.launch_limit = tolerance::heap_launch * longest_move_;
  if (awake_.empty()) return;

  total_mass_ = 0;
  std::uint32_t heavier = 0;
  for (std::uint32_t exponent = 1; exponent < 254; ++exponent) {
    if (counts[exponent] == 0) continue;
    const auto top = std::bit_cast<float>((exponent + 1) << 23U);
    total_mass_ += 2 * static_cast<float>(counts[exponent]) / top;
    if (heavier * tolerance::common_one_in <= awake_.size() - counts[0]) common_inverse_mass_ = top;
    heavier += counts[exponent];
  }
  scale.most_warm_push =
      std::min(2 * tolerance::driver_margin * total_mass_ * longest_move_, most_impulse);
}

void Crowds::weigh_driver(std::uint32_t slot) {
  StepBody& shown = state_.step_bodies[slot];
  const StepMove& move = state_.moves[slot];
  const Body& body = state_.bodies[slot];
  const auto inverse_mass = [&](float travel) {
    const float inverse =
        travel / (tolerance::driver_margin * total_mass_ * (longest_move_ + travel));
    return travel > 0 && inverse < most_impulse ? inverse : 0;
  };
  if (body.inverse_mass == 0) shown.inverse_mass = inverse_mass(length(move.move));
  if (body.inverse_inertia == 0 && shown.rim > 0)
    shown.inverse_inertia = inverse_mass(std::abs(move.turn) * shown.rim) / (shown.rim * shown.rim);
  drivers_.append() = slot;
}

/// Idle bodies give way, however slowly, so those behind them must go on pressing. One idle hero
/// does not make a whole swarm press, though.
void Crowds::find_pressing(std::span<const std::uint32_t> slots) {
  pressing_.clear();
  for (const std::uint32_t slot : slots) {
    const Body& body = state_.bodies[slot];
    if (body.last_load > 0 && body.inverse_mass > 0 && is_zero(body.intended))
      pressing_.insert(slot);
  }
  sort_bodies(state_, pressing_);
  float mass_left = 0;
  for (const std::uint32_t slot : pressing_)
    mass_left += tolerance::pushers_per_idle / state_.bodies[slot].inverse_mass;
  for (std::uint32_t next = 0; next < pressing_.size() && mass_left > 0; ++next) {
    const Vec2 ahead = state_.bodies[pressing_[next]].position;
    for (const ContactTable::Edge& edge : state_.table.edges_of(pressing_[next])) {
      const Body& body = state_.bodies[edge.other];
      if (body.inverse_mass > 0 && dot(body.intended, ahead - body.position) > 0 &&
          state_.table.lane(edge.id).load() > 0 && pressing_.insert(edge.other))
        mass_left -= 1 / body.inverse_mass;
    }
  }
}

/// A soft body hardly presses again for what it was denied in the last step, so no pressure builds
/// up in a crowd. It still gathers speed in any direction that is open.
void Crowds::ease_off(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  Vec2& move = state_.moves[slot].move;
  const float wanted = dot(body.intended, body.intended);
  if (body.last_load <= 0 || wanted == 0 || pressing_.contains(slot)) return;
  const float steady = std::clamp(dot(move, body.intended) / wanted, 0.0F, 1.0F);
  const Vec2 eased = move - (body.intended - body.last_move) * (tolerance::eased_off * steady);
  if (dot(eased, eased) < dot(move, move)) move = eased;
}

void Crowds::weigh(std::span<const std::uint32_t> slots) {
  drivers_.clear();
  fast_.clear();
  guided_.clear();
  if (state_.uses(Options::soft)) find_pressing(slots);
  // Added mass raises loads, which raise it again. This ends that.
  const float most_added = std::min(tolerance::driver_margin * total_mass_, most_impulse);
  for (const std::uint32_t slot : slots) {
    const Body& body = state_.bodies[slot];
    StepBody& shown = state_.step_bodies[slot];
    Vec2& move = state_.moves[slot].move;
    if (state_.is(slot, Options::soft)) ease_off(slot);
    if (body.hinged || state_.is(slot, Options::railed)) guided_.append() = {slot};
    if (largest(move) > tolerance::crowd_stride * body.width) fast_.append() = slot;
    const float added = std::min(tolerance::added_mass * body.last_load / body.width, most_added);
    const float own_share = 1 / std::max(added * shown.inverse_mass, 1.0F);
    shown.inverse_mass *= own_share;
    shown.evened = std::min(shown.inverse_mass, common_inverse_mass_);
    move = move * own_share + body.last_move * (tolerance::carried_move * (1 - own_share));
    if (body.inverse_mass == 0 || (body.spins && body.inverse_inertia == 0)) weigh_driver(slot);
  }
}

void Crowds::weigh_all() {
  if (++state_.solver_steps % tolerance::census_steps == 0) take_census();
  measure_masses();
  weigh(awake_);
}

void Crowds::found(Island& island) {
  for (const std::uint32_t slot : island.bodies)
    state_.set_core(slot, core_for(island.bodies.size()));
  measure_masses();
  weigh(island.bodies);
}

const Marks& Crowds::shorten_fast_moves() {
  shortened_.clear();
  first_hits_.clear();
  for (const std::uint32_t slot : fast_) {
    const Vec2 predicted = frame_.predicted_of(state_.awake_indices[slot]);
    std::pair<float, std::uint32_t> first{1, none};
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
      const float fraction = fraction_to_plane(state_, frame_, state_.table.lane(edge.id));
      if (fraction < first.first) first = {fraction, edge.id};
    }
    const auto [first_hit, id] = first;
    const float past_hit = tolerance::crowd_stride * state_.bodies[slot].width;
    if (length(predicted) * (1 - first_hit) <= past_hit) continue;
    first_hits_.append() = id;
    StepMove& move = state_.moves[slot];
    move.move = move.predicted = predicted * (first_hit + past_hit / length(predicted));
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) shortened_.insert(edge.id);
  }
  return shortened_;
}

void Crowds::guide() {
  for (auto& [slot, axis] : guided_) {
    StepMove& move = state_.moves[slot];
    if (state_.bodies[slot].hinged) {
      const Vec2 range = turn_range_of(state_, slot) * radians_per_degree;
      move.turn = std::clamp(move.turn, range.x, range.y);
      continue;
    }
    if (is_zero(axis) && !is_zero(move.move + move.correction))
      axis = axis_of(state_, slot, move.move + move.correction);
    move.move = axis * dot(axis, move.move);
    move.correction = axis * dot(axis, move.correction);
  }
}

void Crowds::finish() {
  // What cut a move short is a contact, even if it has given way by itself.
  for (const std::uint32_t id : first_hits_) state_.table.lane(id).mark_as_pushing();
  for (const std::uint32_t slot : drivers_) {
    const Body& body = state_.bodies[slot];
    StepBody& shown = state_.step_bodies[slot];
    StepMove& move = state_.moves[slot];
    if (body.inverse_inertia == 0) {
      const float aim = frame_.turns[state_.awake_indices[slot]] * radians_per_degree;
      move.turn = aim * driven_fraction(move.turn * aim, aim * aim);
      shown.inverse_inertia = 0;
    }
    if (body.inverse_mass > 0) continue;
    // It slides along the infinite masses that it runs into.
    Vec2 aim = move.predicted + frame_.pressing_of(slot);
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) {
      const Lane lane = state_.table.lane(edge.id);
      if (lane.push() <= 0 ||
          (state_.bodies[edge.other].inverse_mass > 0 && !lane.has(trait::blocking)))
        continue;
      const Vec2 away = lane.towards(slot);
      aim += away * std::clamp(dot(move.move - aim, away), 0.0F, std::max(-dot(aim, away), 0.0F));
    }
    aim = along_axis(state_, slot, aim);
    move.move = aim * driven_fraction(dot(move.move, aim), dot(aim, aim));
    move.correction = {0, 0};
    shown.inverse_mass = 0;
  }
}

void Crowds::hand_over(const Island& island) {
  for (const std::uint32_t slot : island.bodies)
    state_.moves[slot].predicted = frame_.predicted_of(state_.awake_indices[slot]);
  for (const std::uint32_t id : island.constraints) {
    const Lane lane = state_.table.lane(id);
    const float room = lane.gap() + lane.softness() + lane.slop();
    if (!lane.has(trait::link | trait::blocking) && !is_deep(lane, room))
      lane.bound() = std::min(lane.bound(), room);
  }
}

void Crowds::limit(std::uint32_t slot) {
  const Body& body = state_.bodies[slot];
  StepMove& move = state_.moves[slot];
  const float own = length(move.predicted);
  const float most = std::max(
      std::min(frame_.scale.launch_limit, own + tolerance::crowd_stride * body.width), own);
  const Vec2 pushed = shortened(move.move - move.correction, most);
  move.correction = shortened(move.correction, body.width);
  if (move.load > 0) move.move = along_axis(state_, slot, pushed + move.correction);
  if (move.load <= 0 && state_.table.edges_of(slot).empty()) return;
  const Vec2 range = turn_limits_of(state_, frame_, slot);
  move.turn = std::isfinite(move.turn) ? std::clamp(move.turn, range.x, range.y) : 0;
}

}  // namespace shove::detail
