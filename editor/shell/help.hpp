#pragma once

#include "ui/commands.hpp"

namespace shove::editor {

/// The sheet of every shortcut and mouse gesture, in as many columns as fit.
void draw_help(const Commands& commands);

}  // namespace shove::editor
