#include "shell/help.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "debug/vectors.hpp"
#include "platform/host.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

/// One with no meaning is a heading.
struct Line {
  std::string_view keys;
  std::string_view meaning;
};

std::vector<Line> help_lines(const Commands& commands) {
  std::vector<Line> lines{{"Mouse", ""},
                          {"Click", "Select a body"},
                          {"Shift+click", "Add it; in the list, a range"},
                          {"Ctrl+click", "Add or take out one body"},
                          {"Drag a body", "Move it; playing, push with it"},
                          {"Drag ground", "Select what is inside"},
                          {"Drag a handle", "Resize, turn or set a velocity"},
                          {"Shift+drag", "Snap a turn to 15°"},
                          {"Double-click", "Edit a compound's parts"},
                          {"Right-click", "Menu of a body, ground or tab"},
                          {"…a number", "Sweep it"},
                          {"Right-drag", "Pan; the middle button too"},
                          {"Wheel", "Zoom the view or the timeline"},
                          {"Drag a tab", "Move it to a pane, or float it"},
                          {"Drag timeline", "Scrub, or move a script key"}};
  if (platform::in_browser) lines.push_back({"Two fingers", "Pan; pinch to zoom"});
  for (const std::string_view menu :
       {"Help", "File", "Tools", "Edit", "Arrange", "Test", "Run", "Debug", "View", "Game"}) {
    lines.push_back({menu, ""});
    for (const Command& command : commands.all()) {
      if (*command.shortcut && menu_of(command) == menu)
        lines.push_back({command.shortcut, command.label});
    }
    if (menu == "Run") lines.push_back({"W A S D", "Steer the selected body"});
  }
  return lines;
}

}  // namespace

void draw_help(const Commands& commands) {
  const std::vector<Line> lines = help_lines(commands);
  ImGui::BeginChild("sheet", {0, std::min(px(780), ImGui::GetIO().DisplaySize.y - px(90))});
  const auto columns =
      static_cast<std::size_t>(std::clamp(size_of(free_area()).x / px(330), 1.0F, 4.0F));
  if (ImGui::BeginTable("shortcuts", static_cast<int>(columns))) {
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (index % ((lines.size() + columns - 1) / columns) == 0) ImGui::TableNextColumn();
      const auto& [keys, meaning] = lines[index];
      if (meaning.empty()) {
        heading(keys);
        continue;
      }
      const float left = ImGui::GetCursorPosX();
      text(platform::keys_for(keys), palette::a);
      ImGui::SameLine();
      ImGui::SetCursorPosX(std::max(left + px(98), ImGui::GetCursorPosX()));
      paragraph(meaning, palette::text);
    }
    ImGui::EndTable();
  }
  ImGui::EndChild();
}

}  // namespace shove::editor
