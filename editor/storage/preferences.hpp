#pragma once

#include <map>
#include <string>
#include <vector>

namespace shove::editor {

/// What the editor remembers between runs.
struct Preferences {
  std::map<std::string, float> values;
  std::vector<std::string> recent;  ///< Absolute paths, the latest first.

  void note_recent(const std::string& path);
  bool operator==(const Preferences&) const = default;
};

/// A file that is missing or damaged gives the defaults.
[[nodiscard]] Preferences load_preferences(const std::string& path);
/// Throws Error.
void save_preferences(const Preferences& preferences, const std::string& path);

}  // namespace shove::editor
