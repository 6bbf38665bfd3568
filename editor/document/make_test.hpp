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

enum class Pin {
  pose,
  mtv,
  events,
  overlap_limit,
  speed_limit,
  rest,
  distance_limit,
  enclosed,
  reaches
};

/// Expectations of test_step(), with the same demand on the runner. A pose is of each of `bodies`,
/// or with none of all that can move; an MTV, a distance or a reach of two; events of one or a
/// pair, a count for each kind that happened. A limit lies just above the most so far. Rest, an
/// enclosure and a reach say what is meant, and may fail. Throws Error if the bodies do not suit.
[[nodiscard]] std::vector<scene::Expectation> pin(scene::Runner runner, Pin what,
                                                  const std::vector<std::string>& bodies);
/// Each body is in the box at that step, and from step 0 if it starts there.
[[nodiscard]] std::vector<scene::Expectation> pin_box(const scene::Scene& scene, int step,
                                                      const Aabb& box,
                                                      const std::vector<std::string>& bodies);
/// Each replaces an expectation of the same thing at the same step, and takes over its tolerance.
/// Returns the index of the last.
std::size_t add_expectations(scene::Scene& scene, const std::vector<scene::Expectation>& pins);

}  // namespace shove::editor
