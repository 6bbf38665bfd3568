#pragma once

#include <span>

#include "simd/kernels.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A pair, as found by the earlier of its awake bodies.
struct Candidate {
  std::uint32_t awake = 0;
  std::uint32_t other_awake = none;
  CachedPair cached;
};

struct Candidates {
  Buffer<Candidate> pairs;
  Buffer<std::uint32_t> flags;  ///< Of each pair's constraint; empty in a world without filters.
  Buffer<Candidate> unjoined;   ///< Those that Gatherer has left for later.
};

/// Finds the pairs of awake bodies among their cached pairs. The order depends on slots alone.
class alignas(64) Sifter {
 public:
  /// `members` are awake bodies, in order.
  ///
  /// `beside_resting` may be null. Where it is 0, by awake body, all the body's cached pairs to
  /// lower slots lead to earlier awake bodies, and are skipped.
  void find(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
            const std::uint8_t* beside_resting, Candidates& found);

 private:
  /// Returns the number of cached pairs in them.
  std::size_t list_spans(const State& state, const Frame& frame,
                         std::span<const std::uint32_t> members,
                         const std::uint8_t* beside_resting);
  /// Keeps the solid pairs, and adds those that a rule links.
  void filter(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
              Candidates& found);

  Buffer<PairSpan> spans_;
  // For each cached pair that the kernel keeps.
  Buffer<std::uint32_t> kept_awake_;
  Buffer<std::uint32_t> kept_pairs_;
  Buffer<Candidate> unfiltered_;
};

}  // namespace shove::detail
