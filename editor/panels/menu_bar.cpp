#include "debug/text.hpp"
#include "platform/host.hpp"
#include "storage/preferences.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct MenuBarPanel {
  Workbench& bench;
  ActionQueue& actions;
  Commands& commands;
  Files& files;
  const Preferences& preferences;
};

void draw_recent(MenuBarPanel& panel) {
  const std::vector<std::string>& recent = panel.preferences.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  float width = 0;
  for (const std::string& path : recent)
    width = std::max(width, ImGui::CalcTextSize(path.c_str()).x);
  int row = 0;
  for (const std::string& path : recent) {
    ImGui::PushID(row++);
    if (wide_row(path, "", px(6), std::min(width + px(24), ImGui::GetIO().DisplaySize.x * 0.6F),
                 false)) {
      panel.actions.defer([&panel, path] { panel.files.open_file(path); });
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

/// Lists the layers that bodies are on.
void draw_layers(MenuBarPanel& panel) {
  if (!ImGui::BeginMenu("Layers")) return;
  const std::vector<ShownBody>& bodies = panel.bench.frame().bodies;
  for (unsigned bit = 0; bit < 32; ++bit) {
    const std::uint32_t layer = 1U << bit;
    const auto count = std::ranges::count_if(
        bodies, [&](const ShownBody& body) { return (body.def.layers & layer) != 0; });
    FrameFilter filter = panel.bench.filter();
    const bool shown = (filter.hidden_layers & layer) == 0;
    if (count == 0 && shown) continue;
    filter.hidden_layers ^= layer;
    if (ImGui::MenuItem(("Layer " + layer_list(layer)).c_str(),
                        counted(count, "body", "bodies").c_str(), shown))
      panel.actions.defer([&panel, filter] { panel.bench.set_filter(filter); });
  }
  ImGui::EndMenu();
}

void draw_menu_item(MenuBarPanel& panel, const Command& item) {
  std::string edit;
  if (&item == &panel.commands.find("undo")) edit = " " + panel.bench.undo_label();
  if (&item == &panel.commands.find("redo")) edit = " " + panel.bench.document().redo_label();
  panel.commands.menu_item(item, edit);
}

void draw_menu(MenuBarPanel& panel, std::string_view menu) {
  std::string_view group;
  for (const Command& item : panel.commands.all()) {
    if (menu_of(item) != menu) continue;
    if (!group.empty() && group != item.menu) ImGui::Separator();
    group = item.menu;
    draw_menu_item(panel, item);
    if (&item == &panel.commands.find("pin-overlap"))
      draw_menu_item(panel, panel.commands.find("save-test"));
    if (!platform::in_browser && &item == &panel.commands.find("open")) draw_recent(panel);
    if (&item == &panel.commands.find("frame-all")) draw_layers(panel);
  }
}

void draw_menu_bar(MenuBarPanel& panel) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(5)});
  for (const char* menu :
       {"File", "Edit", "Arrange", "Tools", "Run", "Game", "Debug", "Test", "View", "Help"}) {
    if (!ImGui::BeginMenu(menu)) continue;
    draw_menu(panel, menu);
    ImGui::EndMenu();
  }
  ImGui::PopStyleVar();
  const Document& document = panel.bench.document();
  const std::string name = file_name(document) + (document.modified() ? "  (modified)" : "");
  const float centred = (ImGui::GetWindowWidth() - ImGui::CalcTextSize(name.c_str()).x) / 2;
  ImGui::SetCursorPosX(std::max(centred, ImGui::GetCursorPosX()));
  short_text(name, palette::dim);
  ImGui::EndMenuBar();
}

}  // namespace

void add_menu_bar_panel(Parts& parts) { parts.add_panel({Pane::menu, draw_menu_bar}); }

}  // namespace shove::editor
