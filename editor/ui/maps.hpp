#pragma once

#include <string>

#include <shove/scene/tiled.hpp>

// Tiled maps in the editor. Each function throws Error for a bad map, and then changes nothing.

namespace shove::editor {

struct Editor;

/// Opens it as an untitled scene, once any unsaved work is asked about, or at once if `asked`.
void open_map(Editor& editor, const std::string& path, scene::MapOptions options = {},
              bool asked = false);
/// Reads the open map again with these options, as an undo step.
void import_again(Editor& editor, scene::MapOptions options, bool with_images);

}  // namespace shove::editor
