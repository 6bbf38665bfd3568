// Linked into a copy of the editor, this tells the scripts that drive its window where things are.

#include <cstdlib>
#include <string>

#include <shove/scene/file.hpp>

#include "app/front_ends.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "shell/editor.hpp"
#include "shown_text.hpp"
#include "view/camera.hpp"
#include "view/imgui_compat.hpp"

namespace shove::editor {
namespace {

/// The pointer, the view and each text, by their pixels.
void write_places(Editor& editor) {
  const char* path = std::getenv("SHOVE_EDITOR_PLACES");
  if (path == nullptr) return;
  const Camera& camera = editor.get<Camera>();
  std::string lines;
  const auto add = [&](const char* kind, Vec2 at, const std::string& words) {
    lines += kind + (' ' + exact(at.x)) + ' ' + exact(at.y) + ' ' + words + '\n';
  };
  add("pointer", vec(ImGui::GetMousePos()), "");
  add("origin", camera.to_screen({0, 0}), exact(camera.scale));
  for (const ShownText& text : shown_texts()) {
    const Vec2 start{text.box.min.x, centre_of(text.box).y};
    if (holds(text.clip, start)) add("text", start, text.words);
  }
  scene::write_file(path, lines);
}

[[maybe_unused]] const bool installed = (after_frame = write_places, true);

}  // namespace
}  // namespace shove::editor
