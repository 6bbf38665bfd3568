#pragma once

#include <shove/trace.hpp>

// What the editor calls the solver's stages. docs/collision.md says the same at length.

namespace shove::editor {

[[nodiscard]] const char* name_of(Stage stage);
[[nodiscard]] const char* purpose_of(Stage stage);

}  // namespace shove::editor
