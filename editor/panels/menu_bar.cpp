#include "panels/panels.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/files.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

void draw_recent(Editor& editor) {
  const std::vector<std::string>& recent = editor.house.preferences.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  float width = 0;
  for (const std::string& path : recent)
    width = std::max(width, ImGui::CalcTextSize(path.c_str()).x);
  int row = 0;
  for (const std::string& path : recent) {
    ImGui::PushID(row++);
    if (wide_row(path, "", px(6), width + px(24), false)) {
      editor.defer([&editor, path] { open_file(editor, path); });
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void draw_menu_item(Editor& editor, const Command& item) {
  std::string label = item.label;
  if (&item == &command("undo")) label += " " + editor.bench.undo_label();
  if (&item == &command("redo")) label += " " + editor.bench.document().redo_label();
  if (ImGui::MenuItem(label.c_str(), item.shortcut, item.checked && item.checked(editor),
                      !item.enabled || item.enabled(editor))) {
    run(editor, item);
  }
  if (*item.help) tooltip(item.help);
}

void draw_menu(Editor& editor, std::string_view menu) {
  std::string_view group;
  for (const Command& item : commands()) {
    if (menu_of(item) != menu) continue;
    if (!group.empty() && group != item.menu) ImGui::Separator();
    group = item.menu;
    draw_menu_item(editor, item);
    if (&item == &command("pin-overlap")) draw_menu_item(editor, command("save-test"));
    if (&item == &command("open")) draw_recent(editor);
  }
}

}  // namespace

void draw_menu_bar(Editor& editor) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(5)});
  for (const char* menu : {"File", "Edit", "Tools", "Run", "Test", "View", "Help"}) {
    if (!ImGui::BeginMenu(menu)) continue;
    draw_menu(editor, menu);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();
  const Document& document = editor.bench.document();
  const std::string name = file_name(document) + (document.modified() ? "  (modified)" : "");
  const float centred = (ImGui::GetWindowWidth() - ImGui::CalcTextSize(name.c_str()).x) / 2;
  ImGui::SetCursorPosX(std::max(centred, ImGui::GetCursorPosX()));
  text(name, palette::dim);
  ImGui::EndMenuBar();
}

}  // namespace shove::editor
