#pragma once

#include <span>

#include "step/frame.hpp"

namespace shove::detail {

/// The pairs that a run of awake bodies finds among its links, a column for each field. Of two
/// awake bodies the one with the earlier stride finds the pair. The order depends on slots alone.
class Candidates {
 public:
  /// `members` are strides, in order. `counts` receives, by stride, how many each found.
  ///
  /// `beside_resting` may be null. Where it is 0, by stride, all the body's links to lower slots
  /// lead to earlier strides, and are skipped.
  void find(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
            const std::uint8_t* beside_resting, std::uint32_t* counts);

  [[nodiscard]] std::uint32_t size() const { return strides.size(); }

  Buffer<std::uint32_t> strides;  ///< Of the body that found it.
  Buffer<std::uint32_t> others;
  Buffer<std::uint32_t> other_strides;
  Buffer<std::uint32_t> contacts;
  Buffer<Role> roles;  ///< Empty in a world without filters.

 private:
  struct Filtered {
    std::uint32_t stride = 0;
    Link link;
    Role role = Role::solid;
  };

  void resize(std::size_t size);
  /// Drops the pairs that ignore each other, and adds those that a rule links.
  void filter(const State& state, const Frame& frame, std::span<const std::uint32_t> members,
              std::uint32_t* counts);

  Buffer<Filtered> filtered_;
};

}  // namespace shove::detail
