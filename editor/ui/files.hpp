#pragma once

#include <functional>
#include <string>
#include <vector>

#include "document/document.hpp"

// Scenes on their way in and out: through the file dialogs or a drop.

namespace shove::editor {

struct Editor;

/// Runs `action` at once if the document is unmodified, and otherwise after asking.
void unless_work_is_lost(Editor& editor, std::function<void()> action);
/// Saves, asking for a file if there is none. Then runs `action`, if given.
void save_then(Editor& editor, std::function<void()> action);

/// Saves to the document's file with no question, and goes on with Dialog::then.
void save_regardless(Editor& editor);

/// Acts on the file dialog's name: enters a folder, warns of replacing, or opens or saves.
void accept_file(Editor& editor);

/// Opens a map, or a scene at that step and selection. It is read first, so that a bad one asks no
/// question.
void open_file(Editor& editor, const std::string& path, int step = 0,
               const std::vector<std::string>& bodies = {});
/// A folder is run as a suite.
void open_dropped(Editor& editor, const std::string& path);

/// Its file, or else the map that it came from, or else empty.
[[nodiscard]] const std::string& origin_of(const Document& document);
/// That file's name without its folder, or "Untitled".
[[nodiscard]] std::string file_name(const Document& document);

/// The dungeon that the editor opens on.
[[nodiscard]] Document demo_document();

}  // namespace shove::editor
