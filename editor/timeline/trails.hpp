#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

namespace shove::editor {

/// The recent paths of a few bodies.
class Trails {
 public:
  static constexpr int length = 300;  ///< In steps.
  static constexpr std::size_t max_bodies = 16;

  /// Takes the first max_bodies. True if they differ from before, which empties the trails.
  bool follow(std::vector<std::string> names);
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Notes where the bodies are, if the trails that end at `now` reach the runner's step.
  void record(const scene::Runner& runner, int now);
  void forget_after(int step);

  /// The first step that the trails ending at `now` still lack.
  [[nodiscard]] std::optional<int> first_gap(int now) const;
  /// Of names()[body], oldest first, up to `now`.
  [[nodiscard]] std::vector<Vec2> path(std::size_t body, int now) const;
  /// Of that body after the step. None if it did not exist, or the trails lack the step.
  [[nodiscard]] std::optional<Pose> pose(const std::string& name, int step) const;

 private:
  std::vector<std::string> names_;
  std::map<int, std::vector<std::optional<Pose>>> poses_;
};

}  // namespace shove::editor
