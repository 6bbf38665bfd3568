#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shove/scene/scene.hpp>

// A scene and a place in it, for someone else to look at: inside a copy of the editor's page, or in
// the fragment of its address. docs/web.md gives the format.

namespace shove::editor {

/// Of a bug as text. With the editor around it, that is a file which read_file takes.
inline constexpr std::size_t max_bug_letters = std::size_t{56} << 20U;

struct Viewpoint {
  int step = 0;
  std::vector<std::string> selection;
  std::vector<std::string> panels;  ///< The ids of those in front.
  std::optional<Aabb> view;
  bool reach = false;  ///< It shows where the first selected body can go.

  bool operator==(const Viewpoint&) const = default;
};

struct SharedBug {
  std::string name;  ///< Of the scene's file, with no folder.
  scene::Scene scene;
  Viewpoint viewpoint;
};

/// In the letters of base64 alone, so that nothing in it can be taken for markup. Throws Error
/// beyond max_bug_letters.
[[nodiscard]] std::string bug_to_text(const SharedBug& bug);
/// Throws Error, naming the source.
[[nodiscard]] SharedBug bug_from_text(std::string_view text, const std::string& source);

/// Where shove-editor.html is installed beside this program, or empty.
[[nodiscard]] std::filesystem::path find_editor_page();
/// Its bytes. Throws Error if there is none.
[[nodiscard]] std::string editor_page();
[[nodiscard]] std::string page_with(std::string page, const SharedBug& bug);
/// Whether it is named .html.
[[nodiscard]] bool is_page(const std::filesystem::path& path);
/// Whether the file is a page with a bug inside, however damaged.
[[nodiscard]] bool holds_bug(const std::filesystem::path& path);
/// Throws Error if the file is no page with a bug inside.
[[nodiscard]] SharedBug load_page(const std::filesystem::path& path);

}  // namespace shove::editor
