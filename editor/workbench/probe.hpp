#pragma once

#include <optional>

#include <shove/scene/query.hpp>

#include "workbench/frame.hpp"

namespace shove::editor {

/// A query that the user has drawn. It is asked again in every frame.
struct Probe {
  enum Kind { point, region, overlap, ray, cast, distance, free_place };

  int kind = ray;
  bool placed = false;
  Vec2 from{0, 0};
  Vec2 to{0, 0};
  float radius = 0.5F;  ///< Of the disk that stands in when no body is selected.
  bool all_hits = false;
  StartInside inside = StartInside::ignore;
  scene::Query::Filter filter;

  [[nodiscard]] bool has_shape() const {
    return kind == overlap || kind == cast || kind == free_place;
  }
};

/// None for a distance, and for a probe that is not placed or out of the engine's range. The first
/// selected body lends its shape, and is ignored.
[[nodiscard]] std::optional<scene::AnsweredQuery> ask(const Probe& probe, const Frame& frame);
/// Between the bodies under the two points, if there are two.
[[nodiscard]] std::optional<Separation> distance_between(const Frame& frame, Vec2 from, Vec2 to);

}  // namespace shove::editor
