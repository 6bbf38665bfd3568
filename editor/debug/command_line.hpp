#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shove::editor {

/// Quoted if need be.
[[nodiscard]] std::string shell_word(std::string_view word);

/// A shell command that opens the editor at the step, with those bodies selected.
[[nodiscard]] std::string editor_command(const std::string& path, int step,
                                         std::span<const std::string> selected = {});

}  // namespace shove::editor
