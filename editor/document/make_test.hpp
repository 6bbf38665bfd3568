#pragma once

#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// What "Save as test" records.
struct TestRecipe {
  bool poses = true;
  bool contacts = true;
  std::vector<std::string> only;   ///< Just these bodies. Empty: every body that is not a wall.
  bool keep_expectations = false;  ///< Those that the scene has, and so all of its script.
};

/// The step at which a test made at `step` is checked. Expectations see a step before its script,
/// so if that script moves, adds or removes a body, it is the next one.
[[nodiscard]] int test_step(const scene::Scene& scene, int step);

/// The runner's scene, with the state at test_step() as expectations. The runner must not
/// have applied its present script. Throws Error if there is nothing to record.
[[nodiscard]] scene::Scene make_test(scene::Runner runner, const TestRecipe& recipe);

enum class Pin { pose, mtv, events, overlap_limit };

/// Expectations that hold at test_step(), with the same demand on the runner. A pose is of each of
/// `bodies`, or with none of all that can move; an MTV of two; events of one or a pair, a count for
/// each kind that happened. Throws Error if the bodies do not suit.
[[nodiscard]] std::vector<scene::Expectation> pin(scene::Runner runner, Pin what,
                                                  const std::vector<std::string>& bodies);
/// Each replaces an expectation of the same thing at the same step, and takes over its tolerance.
void add_expectations(scene::Scene& scene, const std::vector<scene::Expectation>& pins);

}  // namespace shove::editor
