#pragma once

#include <variant>

#include <shove/scene/check.hpp>

#include "format/step_range.hpp"

namespace shove::scene {

/// A limit says what is meant, where any other expectation says what once came out.
[[nodiscard]] inline bool is_limit(const Expectation& expectation) {
  const auto* event = std::get_if<ExpectEvent>(&expectation.check);
  return has_range(expectation) || (event != nullptr && event->at_least);
}

/// Whether Verdict::observed may take the failing expectation's place. No limit is ever loosened.
[[nodiscard]] inline bool can_accept(const Expectation& expectation, const Verdict& verdict) {
  return !verdict.passed && verdict.observed && !is_limit(expectation);
}

}  // namespace shove::scene
