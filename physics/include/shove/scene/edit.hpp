#pragma once

#include <functional>
#include <string>
#include <vector>

#include <shove/scene/scene.hpp>

/// @file
/// For tools that change scenes: which bodies each part of a scene names, and over which steps.

namespace shove::scene {

/// The names of its bodies and of those that its script adds, each once.
[[nodiscard]] std::vector<std::string> body_names(const Scene& scene);
/// The bodies that an expectation names, which may include bounds_name.
[[nodiscard]] std::vector<std::string> subjects(const Expectation& expectation);
/// The same, to be changed.
[[nodiscard]] std::vector<std::string*> subject_fields(Expectation& expectation);
/// The body that an action adds, changes or removes; null for any other action.
[[nodiscard]] const std::string* subject(const Action& action);
/// The body that an action adds, or the values that it sets; null for any other action.
[[nodiscard]] const Body* values_of(const Action& action);
[[nodiscard]] Body* values_of(Action& action);
/// The name of the body that it chases, or null.
[[nodiscard]] const std::string* quarry_of(const Body& body);
/// Ends each chase of a body that the scene no longer has at any step.
void drop_lost_chases(Scene& scene);
/// Leaves a sensor where it is if its body is `gone`.
void detach_from(Body& body, const std::function<bool(const std::string&)>& gone);
/// Takes the bodies that are `gone` out of an action. False if nothing is left of it.
[[nodiscard]] bool survives_without(Action& action,
                                    const std::function<bool(const std::string&)>& gone);

/// Whether the expectation is of a kind that can hold over a range of steps.
[[nodiscard]] bool has_range(const Expectation& expectation);
/// The first step that it judges.
[[nodiscard]] int first_step(const Expectation& expectation);
/// Does nothing to one that has no range.
void set_first_step(Expectation& expectation, int step);

/// The last step that both scenes arrive at alike: -1 if even their starts differ, and the largest
/// int if they never part. It compares their inputs, and runs neither.
[[nodiscard]] int last_shared_step(const Scene& a, const Scene& b);

}  // namespace shove::scene
