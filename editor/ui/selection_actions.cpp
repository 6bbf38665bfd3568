#include "ui/selection_actions.hpp"

#include <utility>

#include <shove/scene/file.hpp>

#include "debug/text.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

const ShownBody* first_selected(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  return frame.selected.empty() ? nullptr : frame.find(frame.selected.front());
}

/// `marked` with all of the selection, or with none of it.
Selection with_selection(const Workbench& bench, Selection marked, bool on) {
  for (const std::string& name : bench.selection().names()) {
    on ? marked.add(name) : marked.remove(name);
  }
  return marked;
}

}  // namespace

bool has_selection(Editor& editor) { return first_selected(editor) != nullptr; }

bool is_infinite(Editor& editor) {
  return has_selection(editor) && first_selected(editor)->def.mass == infinite_mass;
}

bool is_locked(Editor& editor) { return has_selection(editor) && first_selected(editor)->locked; }
bool is_hidden(Editor& editor) { return has_selection(editor) && first_selected(editor)->hidden; }

void select_all(Editor& editor) {
  Selection all;
  for (const ShownBody& body : editor.bench.frame().bodies) {
    if (body.reachable()) all.add(body.look->name);
  }
  editor.bench.select(std::move(all));
}

void toggle_infinite(Editor& editor) {
  const float mass = is_infinite(editor) ? BodyDef{}.mass : infinite_mass;
  editor.bench.edit_selection("Set mass", [&](scene::Body& body) { body.def.mass = mass; });
}

void duplicate_selection(Editor& editor) {
  editor.bench.add_copies("Duplicate", editor.bench.selected_part(),
                          Vec2{1, -1} * editor.grid_step());
}

void toggle_locked(Editor& editor) {
  Workbench& bench = editor.bench;
  bench.set_locked(with_selection(bench, bench.locked(), !is_locked(editor)));
}

void toggle_hidden(Editor& editor) {
  Workbench& bench = editor.bench;
  bench.set_hidden(with_selection(bench, bench.hidden(), !is_hidden(editor)));
}

void nudge_selection(Editor& editor, Vec2 direction) {
  const Vec2 by = direction * editor.grid_step() / 10.0F;
  editor.bench.edit_selection("Nudge", [&](scene::Body& body) { body.def.position += by; });
}

void turn_selection(Editor& editor, float degrees) {
  std::optional<Aabb> box;
  for (const scene::Body& body : editor.bench.selected_bodies()) {
    const Aabb centre{body.def.position, body.def.position};
    box = merged(box.value_or(centre), centre);
  }
  editor.bench.edit_selection(
      "Rotate", [&](scene::Body& body) { turn_about(body.def, centre_of(*box), degrees); });
}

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
