#pragma once

#include <string_view>
#include <vector>

#include "ui/commands.hpp"
#include "ui/dialog.hpp"

namespace shove::editor {

/// Those in whose label, menu, id or help each of the words occurs, the best match first.
[[nodiscard]] std::vector<const Command*> search_commands(const Commands& commands,
                                                          std::string_view words);
/// The contents of the dialog that finds and runs a command.
void draw_palette(Dialog& dialog, Commands& commands);

}  // namespace shove::editor
