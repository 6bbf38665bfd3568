#include "shell/palette.hpp"

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "platform/host.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

bool has_each_word(const std::string& text, std::string_view words) {
  std::istringstream list{std::string(words)};
  for (std::string word; list >> word;) {
    if (!matches(text, word)) return false;
  }
  return true;
}

constexpr int no_match = 4;

int rank_of(const Command& command, std::string_view words) {
  const std::string label = command.label;
  if (same_words(label, words) || same_words(command.id, words)) return 0;
  if (same_words(label.substr(0, words.size()), words)) return 1;
  if (has_each_word(label, words)) return 2;
  return has_each_word(label + ' ' + command.menu + ' ' + command.id + ' ' + command.help, words)
             ? 3
             : no_match;
}

}  // namespace

std::vector<const Command*> search_commands(const Commands& commands, std::string_view words) {
  std::vector<const Command*> found;
  for (int rank = 0; rank < no_match; ++rank) {
    for (const Command& command : commands.all()) {
      if (rank_of(command, words) == rank) found.push_back(&command);
    }
  }
  return found;
}

void draw_palette(Dialog& dialog, Commands& commands) {
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const std::string before = dialog.name;
  const bool entered = live_field("##search", dialog.name, "Find a command; Enter runs it");
  dialog.wants_focus = entered;
  const std::vector<const Command*> found = search_commands(commands, dialog.name);
  const int by = static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_DownArrow)) -
                 static_cast<int>(ImGui::IsKeyPressed(ImGuiKey_UpArrow));
  const int last = std::max(static_cast<int>(found.size()) - 1, 0);
  dialog.row = dialog.name != before ? 0 : std::clamp(dialog.row + by, 0, last);
  const Command* chosen = entered && !found.empty() ? found[dialog.row] : nullptr;

  ImGui::BeginChild("commands", {0, std::min(px(350), ImGui::GetIO().DisplaySize.y / 2)});
  const float pitch = ImGui::GetFrameHeightWithSpacing();
  if (by != 0 || dialog.name != before)
    scroll_to_show(static_cast<float>(dialog.row) * pitch, pitch);
  clipped_lines(found.size(), [&](int row) {
    const Command& command = *found[row];
    const Aabb area = free_area();
    const Vec2 line = area.min + Vec2{px(6), ImGui::GetStyle().FramePadding.y};
    ImGui::PushID(row);
    if (wide_row("", platform::keys_for(command.shortcut), 0, size_of(area).x, row == dialog.row))
      chosen = &command;
    ImGui::PopID();
    text_within(line, line.x + px(64), menu_of(command), palette::dim);
    text_within(line + Vec2{px(68), 0}, area.max.x - px(96), command.label,
                commands.enabled(command) ? palette::text : palette::wall);
  });
  if (found.empty()) paragraph("No command matches.");
  ImGui::EndChild();
  const Command* marked = found.empty() ? nullptr : found[dialog.row];
  short_text(!marked                     ? ""
             : commands.enabled(*marked) ? std::string(marked->help)
                                         : std::string("It does not apply now. ") + marked->help,
             palette::dim);
  if (!chosen || !commands.enabled(*chosen)) return;
  dialog.kind = DialogKind::none;
  commands.run(chosen->id);
}

}  // namespace shove::editor
