#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <shove/math.hpp>

namespace shove::detail {

struct Body;
struct ContactRecord;
struct Mover;
struct Pair;
struct Row;
struct State;
struct Stride;

inline constexpr std::size_t block_lanes = 8;
using Lanes = std::array<float, block_lanes>;
using IndexLanes = std::array<std::uint32_t, block_lanes>;

/// A stretch of one band: boxes in order of their left ends. Whole vectors are read, past the end.
struct BoxLanes {
  const float* min_x;
  const float* max_x;
  const float* min_y;
  const float* max_y;
};

/// Where the pairs that are found go, a column for each field. Whole vectors are written.
struct CandidateColumns {
  std::uint32_t* stride;  ///< Of the body that found it.
  std::uint32_t* other;
  std::uint32_t* other_stride;
  std::uint32_t* contact;
};

/// A batch's pairs, with one row for each.
struct PairRun {
  const Body* bodies;
  ContactRecord* contacts;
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
  IndexLanes a;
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
  /// Writes the indices of the boxes that overlap `box`, stopping at the first that begins to its
  /// right, and returns their number.
  std::size_t (*sweep)(const BoxLanes& boxes, std::size_t count, const Aabb& box,
                       std::uint32_t* found);
  /// Writes each member's links that are in reach or in contact, unless the other body has an
  /// earlier stride, and returns their number.
  std::size_t (*sift_links)(const State& state, const Stride* strides,
                            std::span<const std::uint32_t> members, const CandidateColumns& found);
  /// Fills in each pair up to `general`, and draws its row. Lists the general ones.
  std::size_t (*draw_pairs)(const PairRun& run);
  /// Fills in the rest of each pair, and refreshes its contact if it has one. Lists the general
  /// pairs, and those whose contacts begin or end, or that may have to wake a body.
  Finished (*finish_pairs)(const PairRun& run);
  /// Copies rows into blocks, and pushes by `warm_start` of their last loads.
  void (*start_passes)(std::span<RowBlock> blocks, const Row* const* rows, PassMover* movers,
                       float warm_start);
  /// One pass of pushes. Returns by how much the largest exceeded what counts as none.
  float (*run_pass)(std::span<RowBlock> blocks, PassMover* movers);
};

[[nodiscard]] const Kernels& scalar_kernels();
/// The widest that this processor has; the scalar ones in a build without Highway.
[[nodiscard]] const Kernels& vector_kernels();

}  // namespace shove::detail
