#pragma once

#include <span>

#include "simd/kernels.hpp"
#include "storage/frame.hpp"

namespace shove::detail {

/// A pair, as found by the awake body with the earlier stride.
struct Candidate {
  std::uint32_t stride = 0;
  std::uint32_t other_stride = none;
  Link link;
};

struct Candidates {
  Buffer<Candidate> pairs;
  Buffer<Role> roles;          ///< Of each pair; empty in a world without filters.
  Buffer<Candidate> unjoined;  ///< Those that Gatherer has left for later.
};

/// Finds the pairs of awake bodies among their links. The order depends on slots alone.
class alignas(64) Sifter {
 public:
  /// `members` are strides, in order.
  ///
  /// `beside_resting` may be null. Where it is 0, by stride, all the body's links to lower slots
  /// lead to earlier strides, and are skipped.
  void find(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
            const std::uint8_t* beside_resting, Candidates& found);

 private:
  /// Returns the number of links in them.
  std::size_t list_spans(const State& state, const Frame& frame,
                         std::span<const std::uint32_t> members,
                         const std::uint8_t* beside_resting);
  /// Drops the pairs that ignore each other, and adds those that a rule links.
  void filter(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
              Candidates& found);

  Buffer<LinkSpan> spans_;
  // For each link that the kernel keeps.
  Buffer<std::uint32_t> kept_strides_;
  Buffer<std::uint32_t> kept_links_;
  Buffer<Candidate> unfiltered_;
};

}  // namespace shove::detail
