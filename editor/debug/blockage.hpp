#pragma once

#include <optional>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

#include "debug/explanation.hpp"

namespace shove::editor {

/// What bears the load at the end of a chain.
enum class Support { wall, locked_door, hinge_limit, hinge, guard, axis, opponent, mass };

/// Why a body moved less than it meant to, or than its pusher meant it to.
struct Blockage {
  /// From the body to the support, each turned so that `b` is the further one. It is empty where
  /// the body is its own support.
  std::vector<TraceLoad> chain;
  Support support = Support::wall;
  BodyId bearer;  ///< The last body of the chain, or bounds_id.
  BodyId pusher;  ///< Null if it is the body's own motion that is held back.
};

/// None unless something held the body back. `world` has just taken the traced step.
[[nodiscard]] std::optional<Blockage> find_blockage(const Trace& trace, const World& world,
                                                    BodyId body);

/// An infinite mass that was held back, and that a chain of loads joins to the body. The sizes of
/// those loads depend on what the solver takes for infinite. Null if there is none.
[[nodiscard]] BodyId jammed_infinite_mass(const Trace& trace, BodyId body);

/// One sentence, such as "crate1 blocks it, and the wall east bears the load."
[[nodiscard]] std::string describe(const Blockage& blockage, const scene::Runner& runner);
/// For a body that neither moved nor was held back.
[[nodiscard]] std::string why_at_rest(const BodyDef& def, Activity activity);
/// What changed the body's move before any push: its axis, a carrier, a corner, soft neighbours.
[[nodiscard]] std::string steering_of(const Explanation& why, const scene::Runner& runner);

}  // namespace shove::editor
