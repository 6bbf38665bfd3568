#pragma once

#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// What "Save as test" records.
struct TestRecipe {
  bool poses = true;
  bool contacts = true;
  std::vector<std::string> only;  ///< Just these bodies. Empty: every body that is not a wall.
};

/// The step at which a test made at `step` is checked. Expectations see a step before its script,
/// so if that script moves, adds or removes a body, it is the next one.
[[nodiscard]] int test_step(const scene::Scene& scene, int step);

/// The runner's scene, with the state at test_step() as its only expectations. The runner must not
/// have applied its present script. Throws Error if there is nothing to record.
[[nodiscard]] scene::Scene make_test(scene::Runner runner, const TestRecipe& recipe);

}  // namespace shove::editor
