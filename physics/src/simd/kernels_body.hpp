// The kernels, written once for any number of lanes. This file and those that it includes have no
// guard: they are included for each instruction set, after Floats, Mask, Quad, lane_count and the
// operations on them are defined. Indices and flags travel in Floats too, as words.

SHOVE_INLINE Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
SHOVE_INLINE Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
SHOVE_INLINE Point operator-(Point v) { return {-v.x, -v.y}; }
SHOVE_INLINE Point operator*(Point v, Floats factor) { return {v.x * factor, v.y * factor}; }
SHOVE_INLINE Point perpendicular(Point v) { return {-v.y, v.x}; }
SHOVE_INLINE Floats dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
SHOVE_INLINE Floats cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
SHOVE_INLINE Floats length(Point v) { return square_root(dot(v, v)); }
SHOVE_INLINE Floats largest(Point v) { return larger(absolute(v.x), absolute(v.y)); }
SHOVE_INLINE Floats clamped(Floats v, Floats low, Floats high) {
  return smaller(larger(v, low), high);
}
SHOVE_INLINE Point choose(Mask mask, Point yes, Point no) {
  return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}
SHOVE_INLINE Point front(const Quad& quad) { return {quad.x, quad.y}; }
SHOVE_INLINE Point back(const Quad& quad) { return {quad.z, quad.w}; }
/// 0 where the divisor is not positive.
SHOVE_INLINE Floats quotient(Floats value, Floats divisor) {
  return only_where(0 < divisor, value / choose(0 < divisor, divisor, 1));
}
SHOVE_INLINE Floats word_if(Mask mask, std::uint32_t bits) { return only_where(mask, word(bits)); }
SHOVE_INLINE bool any_of(Mask mask) { return bits_of(mask) != 0; }

/// Any of them.
SHOVE_INLINE Mask has_bits(Floats words, std::uint32_t bits) {
  return !is_word(both_words(words, word(bits)), 0);
}

/// Gathers bits, such as reasons.
struct Bits {
  Floats words;
  SHOVE_INLINE void add(Mask where, std::uint32_t bits) {
    words = either_word(words, word_if(where, bits));
  }
};

/// Lists the lanes that have any reason.
SHOVE_INLINE void list_lanes(Floats items, Floats reasons, Listed*& list) {
  std::uint32_t listed = bits_of(!is_word(reasons, 0));
  if (listed == 0) return;
  std::array<std::array<std::uint32_t, lane_count>, 2> words;  // NOLINT: written before it is read
  store(items, words[0].data());
  store(reasons, words[1].data());
  for (; listed != 0; listed &= listed - 1)
    *list++ = {words[0][std::countr_zero(listed)], words[1][std::countr_zero(listed)]};
}

/// Four words from `field` on, of the item that each lane names.
template <typename Item, typename Field>
SHOVE_INLINE Quad gather(const Item* items, const std::uint32_t* indices, Field Item::* field) {
  return load_quads([&](std::size_t lane) { return &(items[indices[lane]].*field); });
}

/// Likewise of items that follow each other.
template <typename Item, typename Field>
SHOVE_INLINE Quad gather(const Item* items, Field Item::* field) {
  return load_quads([&](std::size_t lane) { return &(items[lane].*field); });
}

template <typename Item, typename Field>
SHOVE_INLINE void scatter(const Quad& quad, Item* items, const std::uint32_t* indices,
                          Field Item::* field) {
  store_quads(quad, [&](std::size_t lane) { return &(items[indices[lane]].*field); });
}

template <typename Item, typename Field>
SHOVE_INLINE void scatter(Point point, Item* items, const std::uint32_t* indices,
                          Field Item::* field) {
  store_points(point, [&](std::size_t lane) { return &(items[indices[lane]].*field); });
}

/// Lists the items of each whole vector that `Visit` gives reasons. `Rest` takes those left over.
template <auto Visit, BodyKernel* Kernels::* Rest>
std::uint32_t for_each_item(const KernelView& shared_view, std::uint32_t first, std::uint32_t end,
                            Listed* list) {
  const KernelView view = shared_view;
  Listed* next = list;
  for (; first + lane_count <= end; first += lane_count)
    list_lanes(words_from(first), Visit(view, first), next);
  if (first < end) next += (scalar_kernels().*Rest)(view, first, end, next);
  return static_cast<std::uint32_t>(next - list);
}

/// One vector of a block.
template <typename AnyBlock>
struct BlockLanes {
  static constexpr bool has_hulls = std::is_base_of_v<HullBlock, AnyBlock>;
  static constexpr bool has_manifold = std::is_same_v<AnyBlock, ManifoldBlock>;

  SHOVE_INLINE Floats operator()(const Lanes& lanes) const { return load(&lanes[i]); }
  SHOVE_INLINE Floats operator()(const WordLanes& lanes) const { return load(&lanes[i]); }
  SHOVE_INLINE void put(Lanes& lanes, Floats value) const { store(value, &lanes[i]); }
  [[nodiscard]] SHOVE_INLINE Point normal() const {
    return {load(&block.normal_x[i]), load(&block.normal_y[i])};
  }
  [[nodiscard]] SHOVE_INLINE Mask has(std::uint32_t traits) const {
    return has_bits(load(&block.traits[i]), traits);
  }
  [[nodiscard]] SHOVE_INLINE Mask is(std::uint32_t status) const {
    return has_bits(load(&block.status[i]), status);
  }
  /// At both points.
  [[nodiscard]] SHOVE_INLINE Floats push() const {
    if constexpr (has_manifold) return load(&block.push[i]) + load(&block.second_push[i]);
    return load(&block.push[i]);
  }
  [[nodiscard]] SHOVE_INLINE Quad bodies(const KernelView& view, const WordLanes& end,
                                         auto StepBody::* field) const {
    return gather(view.step_bodies, &end[i], field);
  }
  [[nodiscard]] SHOVE_INLINE Point predicted(const KernelView& view, const WordLanes& end) const {
    return back(moves(view.moves, end, offsetof(StepMove, correction)));
  }
  /// Four words of each lane's StepMove, from that byte on.
  [[nodiscard]] SHOVE_INLINE Quad moves(const StepMove* all, const WordLanes& end,
                                        std::size_t byte) const {
    const std::byte* const base = reinterpret_cast<const std::byte*>(all) + byte;
    return load_quads([&](std::size_t lane) { return base + end[i + lane]; });
  }

  AnyBlock& block;
  std::size_t i;
};

template <typename AnyBlock, typename Visit>
SHOVE_INLINE void for_each_vector_of(const LaneRun& run, Visit& visit) {
  auto* const blocks = static_cast<AnyBlock*>(run.blocks);
  for (std::size_t lane = run.first, end = run.end; lane < end; lane += lane_count)
    visit(BlockLanes<AnyBlock>{blocks[lane / block_lanes],
                               lane_count == block_lanes ? 0 : lane % block_lanes});
}

/// Calls `visit` with the BlockLanes of each vector. Unused lanes hold zeros.
template <typename Visit>
SHOVE_INLINE void for_each_vector(const LaneRun& run, Visit visit) {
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
  static constexpr Kernels table{for_each_item<predict_vector, &Kernels::predict_bodies>,
                                 for_each_item<finish_vector, &Kernels::finish_bodies>,
                                 for_each_item<commit_vector, &Kernels::commit_bodies>,
                                 find_overlaps,
                                 find_changes,
                                 for_each_item<watch_vector, &Kernels::watch>,
                                 prepare_lanes<false>,
                                 prepare_lanes<true>,
                                 solve_lanes,
                                 check_lanes,
                                 deepest_overlap};
  return &table;
}
