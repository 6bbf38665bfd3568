#pragma once

#include <algorithm>
#include <optional>
#include <variant>

#include <shove/scene/scene.hpp>

// The expectations that hold over a range of steps.

namespace shove::scene {

[[nodiscard]] inline bool has_range(const Expectation& expectation) {
  return std::visit([](const auto& check) { return requires { check.from; }; }, expectation.check);
}

/// The first step that it judges.
[[nodiscard]] inline int first_step(const Expectation& expectation) {
  std::optional<int> from;
  std::visit(
      [&](const auto& check) {
        if constexpr (requires { check.from; }) from = check.from;
      },
      expectation.check);
  return std::min(from.value_or(expectation.step), expectation.step);
}

/// Does nothing to one that has no range.
inline void set_first_step(Expectation& expectation, int step) {
  std::visit(
      [&](auto& check) {
        if constexpr (requires { check.from; }) check.from = step;
        if constexpr (requires { check.from.reset(); }) {
          if (step == expectation.step) check.from.reset();
        }
      },
      expectation.check);
}

}  // namespace shove::scene
