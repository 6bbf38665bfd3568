// The kernels, written once for any number of lanes. This file and those that it includes have no
// guard: they are included for each instruction set, after Floats, Mask, Quad, lane_count and the
// operations on them are defined. Indices and flags travel in Floats too, as words.

struct Point {
  Floats x;
  Floats y;
};

inline Point plus(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point times(Point v, Floats factor) { return {v.x * factor, v.y * factor}; }
inline Floats negated(Floats value) { return splat(0) - value; }
inline Point negated(Point v) { return {negated(v.x), negated(v.y)}; }
inline Point turned_left(Point v) { return {negated(v.y), v.x}; }
inline Floats dot_of(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline Floats cross_of(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline Floats length_of(Point v) { return square_root(dot_of(v, v)); }
inline Floats largest_of(Point v) { return larger(absolute(v.x), absolute(v.y)); }
inline Floats clamped(Floats value, Floats low, Floats high) {
  return smaller(larger(value, low), high);
}
inline Point pick(Mask mask, Point yes, Point no) {
  return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}
inline Point front(const Quad& quad) { return {quad.x, quad.y}; }
inline Point back(const Quad& quad) { return {quad.z, quad.w}; }
/// 0 where the divisor is not positive.
inline Floats quotient(Floats value, Floats divisor) {
  const Mask positive = splat(0) < divisor;
  return only_where(positive, value / choose(positive, divisor, splat(1)));
}
inline Floats word_if(Mask mask, std::uint32_t value) { return only_where(mask, word(value)); }

/// Gathers bits, such as reasons.
struct Bits {
  Floats words;
  SHOVE_KERNEL_INLINE void add(Mask where, std::uint32_t bits) {
    words = either_word(words, word_if(where, bits));
  }
};

/// Lists the lanes that have any reason.
SHOVE_KERNEL_INLINE void list_lanes(Floats items, Floats reasons, Listed*& list) {
  std::uint32_t listed = bits_of(lacks(is_word(reasons, 0)));
  if (listed == 0) return;
  std::array<std::array<std::uint32_t, lane_count>, 2> words;  // NOLINT: written before it is read
  store_words(items, words[0].data());
  store_words(reasons, words[1].data());
  for (; listed != 0; listed &= listed - 1)
    *list++ = {words[0][std::countr_zero(listed)], words[1][std::countr_zero(listed)]};
}

/// Four words from `field` on, of the item that each lane names.
template <typename Item, typename Field>
SHOVE_KERNEL_INLINE Quad gather(const Item* items, const std::uint32_t* indices,
                                Field Item::* field) {
  return load_quads([&](std::size_t lane) { return &(items[indices[lane]].*field); });
}

template <typename Item, typename Field>
SHOVE_KERNEL_INLINE void scatter(const Quad& quad, Item* items, const std::uint32_t* indices,
                                 Field Item::* field) {
  store_quads(quad, [&](std::size_t lane) { return &(items[indices[lane]].*field); });
}

/// One vector of a block.
template <typename AnyBlock>
struct BlockLanes {
  static constexpr bool has_hulls = std::is_base_of_v<HullBlock, AnyBlock>;
  static constexpr bool has_manifold = std::is_same_v<AnyBlock, ManifoldBlock>;

  SHOVE_KERNEL_INLINE Floats operator()(const Lanes& lanes) const { return load(&lanes[i]); }
  SHOVE_KERNEL_INLINE Floats operator()(const WordLanes& lanes) const {
    return load_words(&lanes[i]);
  }
  SHOVE_KERNEL_INLINE void put(Lanes& lanes, Floats value) const { store(value, &lanes[i]); }
  [[nodiscard]] SHOVE_KERNEL_INLINE Point normal() const {
    return {load(&block.normal_x[i]), load(&block.normal_y[i])};
  }
  [[nodiscard]] SHOVE_KERNEL_INLINE Mask has(std::uint32_t traits) const {
    return has_bits(load_words(&block.traits[i]), traits);
  }
  [[nodiscard]] SHOVE_KERNEL_INLINE Mask is(std::uint32_t status) const {
    return has_bits(load_words(&block.status[i]), status);
  }
  /// At both points.
  [[nodiscard]] SHOVE_KERNEL_INLINE Floats push() const {
    if constexpr (has_manifold) return load(&block.push[i]) + load(&block.second_push[i]);
    return load(&block.push[i]);
  }
  /// Four words of each lane's StepMove, from that byte on.
  [[nodiscard]] SHOVE_KERNEL_INLINE Quad moves(const StepMove* all, const WordLanes& end,
                                               std::size_t byte) const {
    const std::byte* const base = reinterpret_cast<const std::byte*>(all) + byte;
    return load_quads([&](std::size_t lane) { return base + end[i + lane]; });
  }

  AnyBlock& block;
  std::size_t i;
};

template <typename AnyBlock, typename Visit>
SHOVE_KERNEL_INLINE void for_each_vector_of(const LaneRun& run, Visit& visit) {
  auto* const blocks = static_cast<AnyBlock*>(run.blocks);
  for (std::size_t lane = run.first, end = run.end; lane < end; lane += lane_count)
    visit(BlockLanes<AnyBlock>{blocks[lane / block_lanes],
                               lane_count == block_lanes ? 0 : lane % block_lanes});
}

/// Calls `visit` with the BlockLanes of each vector. Unused lanes hold zeros.
template <typename Visit>
SHOVE_KERNEL_INLINE void for_each_vector(const LaneRun& run, Visit visit) {
  if (run.kind == BlockKind::disks) return for_each_vector_of<DiskBlock>(run, visit);
  if (run.kind == BlockKind::hulls) return for_each_vector_of<HullBlock>(run, visit);
  for_each_vector_of<ManifoldBlock>(run, visit);
}

#include "simd/body_kernels.hpp"
#include "simd/sweep_kernels.hpp"

#include "simd/hull_kernels.hpp"
#include "simd/pass_kernels.hpp"

#include "simd/check_kernels.hpp"
#include "simd/prepare_kernels.hpp"

inline const Kernels* kernel_table() {
  static constexpr Kernels table{predict_bodies,       finish_bodies,       commit_bodies,
                                 find_overlaps,        find_changes,        watch_pairs,
                                 prepare_lanes<false>, prepare_lanes<true>, solve_lanes,
                                 check_lanes,          deepest_overlap};
  return &table;
}
