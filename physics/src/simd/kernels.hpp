#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <shove/math.hpp>
#include <shove/settings.hpp>

namespace shove::detail {

class Grid;
struct Body;
struct ContactRecord;
struct Link;
struct Mover;
struct Nearby;
struct Pair;
struct Row;
struct Stride;

inline constexpr std::size_t block_lanes = 8;
using Lanes = std::array<float, block_lanes>;
using IndexLanes = std::array<std::uint32_t, block_lanes>;

/// Marks a slot whose box no longer overlaps.
inline constexpr std::uint32_t parted_bit = 0x80000000;

/// Strides from `first` to `end`, and the whole arrays that they refer to.
struct StrideRun {
  /// `slots` is read this far past `end`, to fetch bodies ahead.
  static constexpr std::size_t slots_ahead = 32;

  Body* bodies;
  Aabb* reaches;
  std::uint32_t* stride_of;
  const std::uint32_t* slots;
  Stride* strides;
  std::uint32_t* mover_of;
  const Mover* movers;
  std::size_t first;
  std::size_t end;
  std::uint32_t* listed;  ///< Receives the strides that need more than the kernel does.
  float steps_per_second;
};

/// Some links of an awake body; at least one.
struct LinkSpan {
  std::uint32_t first = 0;  ///< In the pool.
  std::uint32_t count = 0;
  std::uint32_t slot = 0;
  std::uint32_t stride = 0;
};

struct SiftRun {
  /// `spans` is read this far past its end, to fetch links ahead.
  static constexpr std::size_t spans_ahead = 32;

  const Link* pool;
  const Aabb* reaches;
  std::span<const LinkSpan> spans;
  // These receive, for each link that is kept, its span's stride and its place in the pool. Whole
  // vectors are written.
  std::uint32_t* kept_strides;
  std::uint32_t* kept_links;
};

/// A batch's pairs, with one row for each.
struct PairRun {
  /// `pairs` is read this far past `count`, to fetch bodies ahead, and fetched twice as far.
  static constexpr std::size_t pairs_ahead = 16;

  const Body* bodies;
  /// The contacts, and a spare that takes the writes of the pairs that have none.
  std::array<ContactRecord*, 2> records;
  const Mover* movers;
  Pair* pairs;
  Row* rows;
  std::size_t count;
  std::uint32_t* listed;  ///< Receives the pairs that need more than the kernel does.
};

struct Finished {
  std::size_t listed = 0;
  float deepest_overlap = 0;  ///< Among the pairs that are not listed.
};

/// Rows that share no moving body.
struct alignas(32) RowBlock {
  IndexLanes a;  ///< The offset of a PassMover, in bytes.
  IndexLanes b;
  Lanes normal_x;
  Lanes normal_y;
  Lanes gap;
  Lanes mass;
  Lanes load;
  Lanes at_rest;  ///< A push no deeper than this counts as none.
};

/// A body's move while passes run.
struct alignas(16) PassMover {
  Vec2 move{0, 0};
  float inverse_mass = 0;
};

/// The hot loops. Every implementation gives the same bits.
struct Kernels {
  /// Fills in each stride and its reach. Lists those that turn, drag, leave their margin or move
  /// over half their width, and returns their number.
  std::size_t (*begin_strides)(const StrideRun& run);
  /// Moves each body that does not turn. Lists those that turn, stand still or are infinite.
  std::size_t (*commit_strides)(const StrideRun& run);
  /// Appends the slots whose boxes overlap `box`.
  void (*find_overlaps)(const Grid& grid, const Aabb& box, Nearby& found);
  /// Appends those that overlap only one of the two, with `parted_bit` if that is `from`.
  void (*find_changes)(const Grid& grid, const Aabb& from, const Aabb& to, Nearby& found);
  /// Keeps the links that are in reach or in contact, and returns their number.
  std::size_t (*sift_links)(const SiftRun& run);
  /// Fills in each pair up to `radii`, and draws its row. Lists the general ones.
  std::size_t (*draw_pairs)(const PairRun& run);
  /// Fills in the rest of each pair, and refreshes its contact if it has one. Lists the general
  /// pairs, and those whose contacts begin or end, or that may have to wake a body.
  Finished (*finish_pairs)(const PairRun& run);
  /// Copies rows into blocks, and pushes by `warm_start` of their last loads. Returns how much
  /// nearer the solution that came, in the energy that passes lower; not a number on overflow.
  float (*start_passes)(std::span<RowBlock> blocks, const Row* const* rows, PassMover* movers,
                        float warm_start);
  /// One pass of pushes. Returns by how much the largest exceeded what counts as none.
  float (*run_pass)(std::span<RowBlock> blocks, PassMover* movers);
};

[[nodiscard]] const Kernels& scalar_kernels();
/// The widest that this processor has; the scalar ones in a build without Highway.
[[nodiscard]] const Kernels& vector_kernels();

[[nodiscard]] inline const Kernels& kernels_for(const Settings& settings) {
  return settings.simd ? vector_kernels() : scalar_kernels();
}

}  // namespace shove::detail
