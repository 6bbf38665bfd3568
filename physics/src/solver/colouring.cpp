#include "solver/colouring.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace shove::detail {
namespace {

/// A constraint whose bodies have used up the other colours gets blocks to itself.
constexpr std::uint32_t lone_colour = 63;
constexpr std::uint32_t colour_count = 64;
constexpr std::uint32_t run_lanes = blocks_at_once * block_lanes;
constexpr std::uint32_t pile_colours = 32;
/// About what fits a core's own cache.
constexpr std::uint32_t constraints_per_strip = 8192;
constexpr std::uint32_t bin_count = 1024;
/// Keeps the tiles' fixed places on cache lines of their own.
constexpr std::uint32_t fixed_spacing = 8;

/// In a pile each body has hundreds of constraints. Of the bad starts and the distant pairs, those
/// that come late wait for another step.
bool may_wait(const Constraint& constraint, std::uint32_t colour) {
  if (constraint.has(Constraint::driven | Constraint::link)) return false;
  return constraint.has(Constraint::deep) ||
         (colour == lone_colour && !constraint.has(Constraint::violated | Constraint::warm));
}

}  // namespace

void Colouring::cut_into_strips(const Problem& problem, std::uint32_t strips) {
  const auto count = static_cast<std::uint32_t>(problem.bodies.size());
  strip_of_.resize(count);
  places.resize(count);
  if (strips == 1) {
    std::ranges::fill(strip_of_, 0);
    std::iota(places.begin(), places.end(), 0);
    return;
  }
  const auto position = [&](std::uint32_t i) {
    return problem.stored(problem.bodies[i].slot).position;
  };
  Aabb extent{position(1), position(1)};
  for (std::uint32_t i = 1; i < count; i += 16) extent = merged(extent, {position(i), position(i)});
  const Vec2 size = extent.max - extent.min;
  const int axis = size.x > 1.5F * size.y ? 0 : 1;
  const float per_bin = bin_count / std::max(size[axis], min_size);
  std::array<std::uint32_t, bin_count> bins{};
  for (std::uint32_t i = 1; i < count; ++i) {
    const float bin = (position(i)[axis] - extent.min[axis]) * per_bin;
    ++bins[strip_of_[i] = static_cast<std::uint32_t>(std::clamp(bin, 0.0F, bin_count - 1.0F))];
  }
  counts_.assign(strips, 0);
  std::uint32_t before = 0;
  for (std::uint32_t& bin : bins) {
    const auto strip =
        std::min(static_cast<std::uint32_t>(std::uint64_t{before} * strips / count), strips - 1);
    before += bin;
    counts_[strip] += std::exchange(bin, strip);
  }
  std::exclusive_scan(counts_.begin(), counts_.end(), counts_.begin(), 1U);
  places[0] = 0;
  for (std::uint32_t i = 1; i < count; ++i)
    places[i] = counts_[strip_of_[i] = bins[strip_of_[i]]]++;
}

void Colouring::lay_out(std::uint32_t first_fixed_place) {
  std::uint32_t blocks = 0;
  std::uint32_t* count = counts_.data();
  const auto add_colours = [&](Constraint& idle) {
    for (std::uint32_t colour = 0; colour < colour_count; ++colour, ++count) {
      const std::uint32_t members = std::exchange(*count, blocks / blocks_at_once * run_lanes);
      if (members == 0) continue;
      const std::uint32_t first = blocks;
      blocks += blocks_at_once *
                (colour == lone_colour ? members : (members + run_lanes - 1) / run_lanes);
      lanes.resize(blocks * block_lanes);
      std::fill(&lanes[(colour == lone_colour ? first : blocks - blocks_at_once) * block_lanes],
                lanes.end(), &idle);
    }
  };
  lanes.clear();
  coupling_count = 0;
  place_count = first_fixed_place;
  for (Tile& tile : tiles) {
    tile.first_block = blocks;
    add_colours(tile.idle);
    tile.first_coupled = blocks;
    add_colours(tile.idle);
    tile.end_block = blocks;
    tile.first_coupling =
        std::exchange(coupling_count, coupling_count + blocks - tile.first_coupled);
    tile.fixed_place = place_count += fixed_spacing;
  }
  ++place_count;
}

void Colouring::choose_colours(const Problem& problem, Buffer<std::uint32_t>& hard, auto strips) {
  const std::size_t body_count = problem.bodies.size();
  const std::uint32_t* const strip_of = strip_of_.data();
  std::uint64_t* const all_taken = taken_.data();
  std::uint32_t* bucket = buckets_.data();
  float* const sums = loads.data();
  for (const Constraint& constraint : problem.constraints) {
    prefetch(&constraint + 16);
    std::uint32_t a = constraint.a;
    std::uint32_t b = constraint.b;
    const std::uint32_t flags = constraint.flags;
    const float push = constraint.impulse - constraint.correction;
    sums[a] += push;
    sums[b] += push;
    if (a == 0 || b == 0 || (flags & Constraint::driven) != 0) [[unlikely]] {
      if (!problem.yields(a) || !problem.yields(b))
        hard.append() = static_cast<std::uint32_t>(&constraint - problem.constraints.data());
      if (a == 0 || b == 0) a = b = a + b;
    }
    const std::uint32_t low = strips == 1 ? 0 : std::min(strip_of[a], strip_of[b]);
    const bool spans = strips != 1 && std::max(strip_of[a], strip_of[b]) > low + 1;
    std::uint64_t* const taken = all_taken + (spans ? 2 : low % 2) * body_count;
    const std::uint64_t used = (taken[a] | taken[b]) & ~(std::uint64_t{1} << lone_colour);
    const auto colour = static_cast<std::uint32_t>(std::countr_one(used));
    if (colour >= pile_colours && a != b && may_wait(constraint, colour)) [[unlikely]] {
      *bucket++ = static_cast<std::uint32_t>(counts_.size() - 1);
      continue;
    }
    taken[a] |= ~used & (used + 1);
    taken[b] |= ~used & (used + 1);
    const std::uint32_t group =
        2 * (spans ? strips : low) + ((flags & Constraint::coupled) != 0 ? 1 : 0);
    *bucket++ = group * colour_count + colour;
  }
}

void Colouring::arrange(const Problem& problem, Buffer<std::uint32_t>& hard) {
  const auto count = static_cast<std::uint32_t>(problem.constraints.size());
  const auto body_count = static_cast<std::uint32_t>(problem.bodies.size());
  // A multiple of four, so that two threads share each half of a pass evenly.
  const std::uint32_t strips =
      count < 3 * constraints_per_strip ? 1 : (count / constraints_per_strip + 3) / 4 * 4;
  cut_into_strips(problem, strips);
  tiles.resize(strips == 1 ? 1 : strips + 1);
  counts_.assign(tiles.size() * 2 * colour_count + 1, 0);
  taken_.resize((strips == 1 ? 1 : 3) * std::size_t{body_count});
  std::ranges::fill(taken_, 0);
  buckets_.resize(count);
  loads.resize(body_count);
  std::ranges::fill(loads, 0.0F);
  hard.clear();
  if (strips == 1) {
    choose_colours(problem, hard, std::integral_constant<std::uint32_t, 1>());
  } else {
    choose_colours(problem, hard, strips);
  }
  // A processor may hold loads back until it knows where all earlier stores go, so each of these
  // loops finds its addresses without waiting for the last turn.
  const std::uint32_t* const buckets = buckets_.data();
  std::uint32_t* const counts = counts_.data();
  ranks_.resize(count);
  std::uint32_t* const ranks = ranks_.data();
  for (std::uint32_t i = 0; i < count; ++i) ranks[i] = counts[buckets[i]]++;
  lay_out(body_count);
  Constraint** const first_lane = lanes.data();
  const auto waiting = static_cast<std::uint32_t>(counts_.size() - 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    Constraint& constraint = problem.constraints[i];
    if (buckets[i] == waiting) [[unlikely]] {
      constraint.impulse = constraint.correction = 0;
    } else {
      const std::uint32_t spacing = buckets[i] % colour_count == lone_colour ? run_lanes : 1;
      first_lane[counts[buckets[i]] + ranks[i] * spacing] = &constraint;
    }
  }
}

}  // namespace shove::detail
