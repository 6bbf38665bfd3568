#pragma once

#include <string>
#include <unordered_set>
#include <vector>

namespace shove::editor {

/// A set of bodies, in the order chosen. It goes by name, which outlives edits and time travel.
class Selection {
 public:
  Selection() = default;
  explicit Selection(const std::vector<std::string>& names) {
    for (const std::string& name : names) add(name);
  }

  void add(const std::string& name) {
    if (members_.insert(name).second) names_.push_back(name);
  }

  void remove(const std::string& name) {
    if (members_.erase(name) > 0) std::erase(names_, name);
  }

  void toggle(const std::string& name) { contains(name) ? remove(name) : add(name); }

  [[nodiscard]] bool contains(const std::string& name) const { return members_.contains(name); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::unordered_set<std::string> members_;
};

}  // namespace shove::editor
