#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <shove/math.hpp>
#include <shove/settings.hpp>

namespace shove::detail {

class Grid;
struct AwakeBody;
struct Body;
struct CachedPair;
struct Constraint;
struct ContactRecord;
struct Nearby;
struct SolverBody;

inline constexpr std::size_t block_lanes = 8;
/// This many blocks in a row share no moving body either.
inline constexpr std::uint32_t blocks_at_once = 2;
using Lanes = std::array<float, block_lanes>;
using IndexLanes = std::array<std::uint32_t, block_lanes>;

/// Marks a slot whose box no longer overlaps.
inline constexpr std::uint32_t parted_bit = 0x80000000;

/// Awake bodies from `first` to `end`, and the whole arrays that they refer to.
struct BodyRun {
  /// `slots` is read this far past `end`, to fetch bodies ahead.
  static constexpr std::size_t slots_ahead = 32;

  Body* bodies;
  Aabb* swept_boxes;
  std::uint32_t* awake_indices;
  const std::uint32_t* slots;
  AwakeBody* awake;
  std::uint32_t* solver_indices;
  const SolverBody* solver_bodies;
  std::size_t first;
  std::size_t end;
  std::uint32_t* listed;  ///< Receives the awake bodies that need more than the kernel does.
  float steps_per_second;
};

/// Some cached pairs of an awake body; at least one.
struct PairSpan {
  std::uint32_t first = 0;  ///< In the pool.
  std::uint32_t count = 0;
  std::uint32_t slot = 0;
  std::uint32_t awake = 0;
};

struct SiftRun {
  /// `spans` is read this far past its end, to fetch pairs ahead.
  static constexpr std::size_t spans_ahead = 32;

  const CachedPair* pool;
  const Aabb* swept_boxes;
  std::span<const PairSpan> spans;
  // These receive, for each pair that is kept, its span's awake body and its place in the pool.
  // Whole vectors are written.
  std::uint32_t* kept_awake;
  std::uint32_t* kept_pairs;
};

struct ConstraintRun {
  /// `constraints` is read this far past `count`, to fetch bodies ahead.
  static constexpr std::size_t ahead = 16;

  const Body* bodies;
  /// The contacts, and a spare that stands in for the pairs that have none.
  std::array<ContactRecord*, 2> records;
  const SolverBody* solver_bodies;
  Constraint* constraints;
  std::size_t count;  ///< At least one.
  bool is_large;      ///< The world does not fit the nearer caches.
  // Only for finish_constraints.
  float* end_distances = nullptr;
  std::uint32_t* listed = nullptr;  ///< Receives those that need more than the kernel does.
};

struct Finished {
  std::size_t listed = 0;
  float deepest_overlap = 0;  ///< Among the pairs that are not listed.
};

/// Extreme masses can overflow, and an impulse beyond this is better forgotten.
inline constexpr float most_impulse = 1e30F;

/// A body's moves while passes run.
struct alignas(16) PassBody {
  Vec2 move{0, 0};
  Vec2 correction{0, 0};  ///< Added to `move` at the end, to undo overlap.
};

struct alignas(16) PassRotor {
  float turn = 0;  ///< Radians. Constraints see it clamped between the limits.
  float inverse_inertia = 0;
  float low = 0;
  float high = 0;
};

/// What filling a block needs of each body.
struct alignas(16) PassWeights {
  float inverse_mass = 0;
  float evened = 0;         ///< Its inverse mass in corrections.
  std::uint32_t place = 0;  ///< Of its PassBody, in bytes.
};

/// Constraints that share no moving body. Impulses are held as the distances that they part the
/// two bodies by.
struct alignas(32) ConstraintBlock {
  IndexLanes a;  ///< The offset of a PassBody, in bytes.
  IndexLanes b;
  Lanes normal_x;
  Lanes normal_y;
  Lanes gap;
  Lanes share_a;
  Lanes push;
  Lanes evened_share_a;
  Lanes correction;
};

/// What coupled constraints have besides, in place of `share_a` and `push`.
struct alignas(32) CouplingBlock {
  /// At two points along the normal, and along the tangent.
  struct Axis {
    Lanes gap;
    Lanes arm_a;
    Lanes arm_b;
    Lanes mass;
    Lanes impulse;
  };

  Lanes inverse_mass_a;
  Lanes inverse_mass_b;
  Lanes friction;
  std::array<Axis, 3> axes;
};

struct BlockRun {
  std::span<ConstraintBlock> blocks;
  CouplingBlock* couplings;  ///< One for each block, or null.
  PassBody* bodies;
  PassRotor* rotors;
  float undone_overlap;  ///< The fraction that corrections aim for.
};

/// The hot loops. Every implementation gives the same bits.
struct Kernels {
  /// Fills in each awake body and its swept box. Lists those that turn, drag, leave their fat box
  /// or move over half their width, and returns their number.
  std::size_t (*predict_bodies)(const BodyRun& run);
  /// Moves each body. Lists those that turn, drag, stand still or are infinite.
  std::size_t (*commit_bodies)(const BodyRun& run);
  /// Appends the slots whose boxes overlap `box`.
  void (*find_overlaps)(const Grid& grid, const Aabb& box, Nearby& found);
  /// Appends those that overlap only one of the two, with `parted_bit` if that is `from`.
  void (*find_changes)(const Grid& grid, const Aabb& from, const Aabb& to, Nearby& found);
  /// Keeps the pairs whose swept boxes overlap or that are in contact, and returns their number.
  std::size_t (*sift_pairs)(const SiftRun& run);
  /// Fills in each constraint from `flags` on.
  void (*prepare_constraints)(const ConstraintRun& run);
  /// Once the bodies have moved: measures each pair and refreshes its contact if it has one. Lists
  /// the general pairs, the coupled ones that push, and those whose contacts begin or end.
  Finished (*finish_constraints)(const ConstraintRun& run);
  /// Copies constraints into blocks, a lane each, with a share of their last impulses. The bodies
  /// that stay put are at `fixed_place`. `masses` gets what turns their distances back into
  /// impulses.
  void (*fill_blocks)(std::span<ConstraintBlock> blocks, Lanes* masses,
                      const Constraint* const* lanes, const PassWeights* weights,
                      std::uint32_t fixed_place);
  /// Applies the blocks' impulses.
  void (*warm_start)(const BlockRun& run);
  /// One pass of projected Gauss-Seidel.
  void (*run_pass)(const BlockRun& run);
  /// The way back from `fill_blocks`. It also sets `pushed`, by place, for each body that has an
  /// impulse; and perhaps for `fixed_place`.
  void (*store_blocks)(std::span<const ConstraintBlock> blocks, const Lanes* masses,
                       Constraint* const* lanes, std::uint8_t* pushed, std::uint32_t fixed_place);
};

[[nodiscard]] const Kernels& scalar_kernels();
/// The widest that this processor has; the scalar ones in a build without Highway.
[[nodiscard]] const Kernels& vector_kernels();

[[nodiscard]] inline const Kernels& kernels_for(const Settings& settings) {
  return settings.simd ? vector_kernels() : scalar_kernels();
}

}  // namespace shove::detail
