#pragma once

#include <span>
#include <vector>

#include <shove/body.hpp>

// Compounds, put together and taken apart with no change to what they cover.

namespace shove::editor {

/// A part as a body of its own, in the frame of the compound.
[[nodiscard]] BodyDef body_of(const Part& part);
/// The body's shape must not be a compound.
[[nodiscard]] Part part_of(const BodyDef& body);

/// One body about their centre of area, with their whole mass and the first one's other fields.
/// Throws Error for too many parts.
[[nodiscard]] BodyDef merged_body(std::span<const BodyDef> bodies);
/// A body for each part of the compound, with a share of the mass by area. Only the first keeps a
/// hinge.
[[nodiscard]] std::vector<BodyDef> split_body(const BodyDef& compound);

}  // namespace shove::editor
