#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <shove/scene/scene.hpp>

namespace shove::scene {

/// Hands out names that are unique in one scene.
class NamePool {
 public:
  void reserve(const std::string& name) { taken_.insert(name); }
  /// For the name that was taken last, for this wish.
  void give_back(const std::string& name, const std::string& wish) {
    taken_.erase(name);
    if (name != wish) --repeats_[wish];
  }
  /// `wish` if it is free, or else `wish-2`, `wish-3` and so on.
  [[nodiscard]] std::string take(const std::string& wish) {
    std::string name = wish;
    while (!taken_.insert(name).second) name = wish + '-' + std::to_string(++repeats_[wish] + 1);
    return name;
  }

 private:
  std::unordered_set<std::string> taken_{bounds_name};
  std::unordered_map<std::string, int> repeats_;
};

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
/// Gives the body that def, with whom it is attached to by name, as a scene has it.
void set_def(Body& body, BodyDef def, const std::function<std::string(BodyId)>& name_of);
/// Leaves a sensor where it is if its body is `gone`.
void detach_from(Body& body, const std::function<bool(const std::string&)>& gone);
/// Takes the bodies that are `gone` out of an action. False if nothing is left of it.
[[nodiscard]] bool survives_without(Action& action,
                                    const std::function<bool(const std::string&)>& gone);

}  // namespace shove::scene
