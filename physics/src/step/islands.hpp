#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "parallel/worker_pool.hpp"
#include "step/candidates.hpp"

namespace shove::detail {

/// Joins awake bodies into islands, and lays each out in the frame. The order depends on awake
/// bodies alone.
class Gatherer {
 public:
  Gatherer(State& state, Frame& frame, WorkerPool& pool)
      : state_(state), frame_(frame), pool_(pool) {}

  /// `in_order` says that the awake bodies are in order of slots.
  void gather_all(bool in_order);
  /// Appends the islands of these awake bodies, which are in order and pair with no other awake
  /// body.
  void gather(std::span<const std::uint32_t> members) { gather(members, nullptr); }

 private:
  /// An awake body's place in its island.
  struct Place {
    std::uint32_t first_body = 0;
    std::uint32_t island = 0;  ///< Among the new ones; only for the first awake body of an island.
    std::uint32_t body = 0;    ///< Within the island.
    std::uint32_t pair_shift = 0;  ///< From a pair's index among its chunk's to that in the frame.
  };

  struct Tally {
    std::uint32_t bodies = 0;
    std::uint32_t pairs = 0;
  };

  /// For Candidates::find, where nearly all bodies are awake; otherwise null.
  const std::uint8_t* mark_beside_resting();
  void gather(std::span<const std::uint32_t> members, const std::uint8_t* beside_resting);
  /// Counts the pairs, and joins those whose other awake body is no later than `last`.
  void join_up_to(std::uint32_t last, Candidates& found);
  /// Fills `paired_` and `tallies_`.
  void count_members(std::span<const std::uint32_t> members);
  void lay_out();
  void fill_bodies(std::span<const std::uint32_t> members);
  void fill_constraints(const Candidates& found);

  State& state_;
  Frame& frame_;
  WorkerPool& pool_;
  std::vector<Sifter> sifters_;    ///< For each worker.
  std::vector<Candidates> found_;  ///< For each chunk of members.
  std::vector<std::uint32_t> counting_;
  Buffer<std::uint32_t> paired_;  ///< The members that are in a pair.
  Buffer<Tally> tallies_;         ///< For each new island.
  // By awake body.
  Buffer<std::uint32_t> parents_;      ///< An earlier awake body of its island, or itself.
  Buffer<std::uint32_t> pair_counts_;  ///< That it found.
  Buffer<Place> places_;               ///< One more stands for the bodies that have no awake body.
  Buffer<std::uint8_t> beside_resting_;
};

}  // namespace shove::detail
