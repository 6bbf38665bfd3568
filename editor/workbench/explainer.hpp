#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "debug/blockage.hpp"
#include "debug/crossing.hpp"
#include "debug/explanation.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// What there is to say of the selection, in the step that led here.
struct Findings {
  std::string crossing;  ///< Of two selected bodies: when one went through the other, and why.
  std::string meeting;   ///< Whether they collide now, and why not.
  /// These are of the first selected body, and need the step's trace.
  std::optional<Explanation> motion;
  std::optional<Blockage> blockage;
  BodyId jammed;          ///< See jammed_infinite_mass.
  std::string hindrance;  ///< The blockage in words, or why nothing moved it.
  std::string steering;   ///< See steering_of.
};

/// Keeps the findings up to date, for the panel and the view to share.
class Explainer {
 public:
  explicit Explainer(Viewer& bench) : bench_(bench) {}

  [[nodiscard]] const Findings& findings();
  /// The totals of `motion` that are on show.
  [[nodiscard]] const std::vector<Total>& totals(const Explanation& motion) const {
    return by_stage ? motion.by_stage : motion.by_neighbour;
  }
  [[nodiscard]] std::string name_of(const Total& total) const;

  bool by_stage = false;

 private:
  /// The reason for a crossing takes a replay, so the last one is kept.
  struct KnownCrossing {
    ScenePtr scene;
    std::vector<std::string> names;
    Crossing crossing;
    std::string reason;
  };

  [[nodiscard]] std::string crossing_of(const Frame& frame);

  Viewer& bench_;
  KnownCrossing known_;
  Findings findings_;
  std::pair<std::uint64_t, BodyId> subject_;  ///< The trace and the body that they are about.
  std::uint64_t revision_ = 0;
};

}  // namespace shove::editor
