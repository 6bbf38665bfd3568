#pragma once

#include <string>

#include <shove/scene/scene.hpp>

#include "json/value.hpp"

namespace shove::scene {

[[nodiscard]] Expectation read_expectation(const json::Value& value);
[[nodiscard]] std::string expectation_text(const Expectation& expectation);

}  // namespace shove::scene
