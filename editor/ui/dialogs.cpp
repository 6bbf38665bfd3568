#include "ui/dialogs.hpp"

#include <utility>

#include "document/make_test.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

constexpr float button_width = 96;

void cancel_button(Dialog& dialog, const char* label) {
  if (ImGui::Button(label, {px(button_width), 0})) dialog.kind = DialogKind::none;
}

void draw_unsaved(Editor& editor) {
  Dialog& dialog = editor.dialog;
  heading("Save your changes?");
  paragraph(file_name(editor.bench.document()) + " has changes that are not saved.");
  if (!dialog.error.empty()) paragraph(dialog.error, palette::alarm);
  ImGui::Spacing();
  if (toggle_button("Save", true, px(button_width))) {
    editor.defer([&editor] { save_then(editor, editor.dialog.then); });
  }
  ImGui::SameLine();
  if (ImGui::Button("Discard", {px(button_width), 0})) {
    dialog.kind = DialogKind::none;
    editor.defer(std::exchange(dialog.then, {}));
  }
  ImGui::SameLine();
  cancel_button(dialog, "Cancel");
}

void draw_folder(Editor& editor) {
  Dialog& dialog = editor.dialog;
  paragraph(dialog.folder);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::canvas);
  compat::begin_padded_child("entries", {0, std::min(px(260), ImGui::GetIO().DisplaySize.y / 3)},
                             0);
  ImGui::PopStyleColor();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(dialog.entries.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const FolderEntry& entry = dialog.entries[row];
      const bool clicked =
          list_row(row, entry.folder ? entry.name + "/" : entry.name, entry.name == dialog.name,
                   entry.folder ? palette::a : palette::text);
      if (clicked && entry.folder) {
        editor.defer([&dialog, path = dialog.folder + "/" + entry.name] { browse(dialog, path); });
      } else if (clicked) {
        dialog.name = entry.name;
      } else if (entry.name == dialog.name && ImGui::IsItemHovered() &&
                 ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        editor.defer([&editor] { accept_file(editor); });
      }
    }
  }
  ImGui::EndChild();
}

void draw_test_options(Editor& editor) {
  Dialog& dialog = editor.dialog;
  const int step = test_step(editor.bench.scene(), editor.bench.step());
  ImGui::AlignTextToFramePadding();
  text("At step " + std::to_string(step) + ", expect", palette::dim);
  ImGui::SameLine();
  ImGui::Checkbox("poses", &dialog.test_poses);
  ImGui::SameLine();
  ImGui::Checkbox("contacts", &dialog.test_contacts);
  ImGui::SameLine();
  ImGui::BeginDisabled(editor.bench.selection().names().empty());
  ImGui::Checkbox("of the selection only", &dialog.test_selection_only);
  ImGui::EndDisabled();
  if (step != editor.bench.step())
    paragraph("That is the first step that this step's edits affect.");
}

void draw_file_dialog(Editor& editor) {
  Dialog& dialog = editor.dialog;
  const bool opening = dialog.kind == DialogKind::open;
  heading(opening ? "Open" : dialog.kind == DialogKind::save_as ? "Save as" : "Save as test");
  draw_folder(editor);
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const std::string before = dialog.name;
  bool accepted = live_field("##name", dialog.name, "File name or path");
  if (dialog.name != before) dialog.replaces.clear();
  if (dialog.kind == DialogKind::save_test) draw_test_options(editor);
  if (!dialog.error.empty()) {
    paragraph(dialog.error, palette::alarm);
  } else if (!dialog.replaces.empty()) {
    paragraph(dialog.replaces + " exists. Replace it?", palette::b);
  }
  ImGui::Spacing();
  const char* verb = opening ? "Open" : dialog.replaces.empty() ? "Save" : "Replace";
  accepted |= toggle_button(verb, true, px(button_width));
  ImGui::SameLine();
  cancel_button(dialog, "Cancel");
  if (accepted) editor.defer([&editor] { accept_file(editor); });
}

void draw_shortcuts(Dialog& dialog) {
  heading("Shortcuts");
  if (ImGui::BeginTable("shortcuts", 3)) {
    std::string_view menu;
    for (const Command& command : commands()) {
      const std::string_view own = menu_of(command);
      if (!*command.shortcut || own == "Help") continue;
      if (std::exchange(menu, own) != own && own != "Edit") ImGui::TableNextColumn();
      const float left = ImGui::GetCursorPosX();
      text(command.shortcut, palette::a);
      ImGui::SameLine();
      ImGui::SetCursorPosX(left + px(92));
      text(command.label);
    }
    ImGui::EndTable();
  }
  cancel_button(dialog, "Close");
}

}  // namespace

void draw_dialog(Editor& editor) {
  const DialogKind kind = editor.dialog.kind;
  if (kind != DialogKind::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  const Vec2 display = vec(ImGui::GetIO().DisplaySize);
  float width = 560;
  if (kind == DialogKind::shortcuts) width = 1020;
  if (kind == DialogKind::unsaved) width = 380;
  ImGui::SetNextWindowPos(im(display * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(px(width), display.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(16), px(14)});
  const bool open = ImGui::BeginPopupModal("dialog", nullptr,
                                           ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) return;
  if (kind == DialogKind::none) {
    ImGui::CloseCurrentPopup();
  } else if (kind == DialogKind::unsaved) {
    draw_unsaved(editor);
  } else if (kind == DialogKind::shortcuts) {
    draw_shortcuts(editor.dialog);
  } else {
    draw_file_dialog(editor);
  }
  ImGui::EndPopup();
}

}  // namespace shove::editor
