#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// Follows numbered causes from body to body, through the pushes of one or more runs. A cause can
/// have reached a body only by a chain of them that goes forwards in time. Bodies go by name.
class Influence {
 public:
  using Causes = std::set<std::size_t>;
  using Sources = std::unordered_map<std::string, Causes>;

  /// Of those that others pass to a body, only so many of the lowest are followed.
  static constexpr std::size_t most_followed = 5;

  /// Takes note of who acted on whom in the step that the runner has just taken. A quarry acts
  /// on its chasers only by its position, so `follows_chases` once positions may differ.
  void add_step(const scene::Runner& runner, const Trace& trace, bool follows_chases);
  /// Spreads the causes that bodies had in that step, and those that had reached them before.
  void spread(const Sources& sources);
  [[nodiscard]] Causes reaching(const std::string& body) const;

 private:
  Sources reached_;
  std::unordered_map<std::string, std::vector<std::string>> acts_on_;
};

}  // namespace shove::editor
