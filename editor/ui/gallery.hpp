#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shove::editor {

struct Editor;

struct GalleryScene {
  std::string name;
  std::string description;
  std::string_view json;
};

/// The built-in scenes.
[[nodiscard]] const std::vector<GalleryScene>& gallery();
void draw_gallery(Editor& editor);

}  // namespace shove::editor
