#pragma once

#include <functional>
#include <string>

// Copies of files that are about to be replaced.

namespace shove::editor {

/// Whether it is a file with comments, which no saved scene has.
[[nodiscard]] bool is_commented(const std::string& path);
/// Whether it is a file with more than bodies and settings in it: comments, expectations, a script,
/// a recording or the editor's notes. So is any file that is neither empty nor a scene.
[[nodiscard]] bool holds_work(const std::string& path);

/// Copies the file to FILE.orig, or FILE.orig2 and so on, and calls `replace`. Returns the copy's
/// name, or nothing if the file has stayed as it was. Throws Error if there can be no copy.
std::string keeping_original(const std::string& path, const std::function<void()>& replace);

}  // namespace shove::editor
