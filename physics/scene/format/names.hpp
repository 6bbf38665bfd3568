#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <shove/scene/edit.hpp>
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

/// Gives the body that def, with whom it is attached to by name, as a scene has it.
void set_def(Body& body, BodyDef def, const std::function<std::string(BodyId)>& name_of);

}  // namespace shove::scene
