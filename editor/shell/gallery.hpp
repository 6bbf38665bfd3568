#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"

namespace shove::editor {

struct GalleryScene {
  std::string name;
  std::string description;
  std::string_view json;
};

/// The built-in scenes.
[[nodiscard]] const std::vector<GalleryScene>& gallery();
void draw_gallery(Dialog& dialog, ActionQueue& actions, Files& files);

}  // namespace shove::editor
