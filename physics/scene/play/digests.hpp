#pragma once

#include <cstdint>
#include <span>

#include <shove/body.hpp>

// Hashes of the parts of a world, to notice that one has changed. Each is the same on every
// platform, and stays so when a field with a default is added.

namespace shove::scene {

[[nodiscard]] std::uint64_t digest(const BodyDef& body, std::uint64_t seed);

/// Whatever their order, and that within each pair.
[[nodiscard]] std::uint64_t digest(std::span<const RuledPair> rules);

}  // namespace shove::scene
