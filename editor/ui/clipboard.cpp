// Bodies go through the clipboard as a scene's text.

#include <utility>

#include <shove/scene/file.hpp>

#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {

void copy_selection(Editor& editor) {
  const scene::Scene scene = editor.bench.selected_part();
  ImGui::SetClipboardText(scene::to_json(scene).c_str());
  editor.notice = "Copied " + counted(scene.bodies.size(), "body", "bodies") + ".";
}

void paste_bodies(Editor& editor) {
  const char* text = ImGui::GetClipboardText();
  if (!text || !*text) throw Error("The clipboard is empty.");
  scene::Scene scene = scene::parse(text, "clipboard");
  if (scene.bodies.empty()) throw Error("The scene on the clipboard has no bodies.");
  editor.bench.add_copies("Paste", std::move(scene), {0, 0});
}

}  // namespace shove::editor
