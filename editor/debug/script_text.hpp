#pragma once

#include <string>

#include <shove/scene/scene.hpp>

// A scene's script and expectations, in a few words each.

namespace shove::editor {

[[nodiscard]] std::string summary(const scene::Query& query);
[[nodiscard]] std::string summary(const scene::Action& action);
[[nodiscard]] std::string summary(const scene::Expectation& expectation);

}  // namespace shove::editor
