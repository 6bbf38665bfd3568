#include "ui/dialogs.hpp"

#include <utility>

#include "debug/text.hpp"
#include "document/make_test.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/files.hpp"
#include "ui/gallery.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

constexpr float button_width = 96;

void cancel_button(Dialog& dialog, const char* label) {
  if (ImGui::Button(label, {px(button_width), 0})) dialog.kind = DialogKind::none;
}

/// Unlike the command, it goes on with what the user set out to do.
void save_as_button(Editor& editor) {
  if (!ImGui::Button("Save as…", {px(button_width), 0})) return;
  editor.defer([&editor, then = editor.dialog.then] {
    show_dialog(editor, DialogKind::save_as);
    editor.dialog.then = then;
  });
}

void draw_unsaved(Editor& editor) {
  Dialog& dialog = editor.dialog;
  heading("Save your changes?");
  paragraph(file_name(editor.bench.document()) + " has changes that are not saved.");
  if (!dialog.error.empty()) paragraph(dialog.error, palette::alarm);
  ImGui::Spacing();
  if (!dialog.error.empty()) {
    save_as_button(editor);
  } else if (toggle_button("Save", true, px(button_width))) {
    confirm_dialog(editor);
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
  clipped_lines(dialog.entries.size(), [&](int row) {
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
  });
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
  if (const std::size_t pins = editor.bench.scene().expect.size()) {
    const std::string label =
        "Keep the " + counted(pins, "expectation", "expectations") + " that the scene has###pins";
    ImGui::Checkbox(label.c_str(), &dialog.test_pins);
  }
  if (step != editor.bench.step())
    paragraph("That is the first step that this step's edits affect.");
}

const char* title_of(DialogKind kind) {
  if (kind == DialogKind::open) return "Open";
  if (kind == DialogKind::suite) return "Run a folder as a suite";
  if (kind == DialogKind::picture) return "Export the view";
  return kind == DialogKind::save_as ? "Save as" : "Save as test";
}

void draw_file_dialog(Editor& editor) {
  Dialog& dialog = editor.dialog;
  const bool opening = dialog.kind == DialogKind::open;
  const bool suite = dialog.kind == DialogKind::suite;
  heading(title_of(dialog.kind));
  draw_folder(editor);
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const std::string before = dialog.name;
  bool accepted =
      live_field("##name", dialog.name, suite ? "This folder, or a path" : "File name or path");
  if (dialog.name != before) dialog.replaces.clear();
  if (dialog.kind == DialogKind::save_test) draw_test_options(editor);
  if (!dialog.error.empty()) {
    paragraph(dialog.error, palette::alarm);
  } else if (!dialog.replaces.empty()) {
    paragraph(dialog.replaces + " exists. Replace it?", palette::b);
  }
  ImGui::Spacing();
  const char* verb = suite                     ? "Run"
                     : opening                 ? "Open"
                     : dialog.replaces.empty() ? "Save"
                                               : "Replace";
  accepted |= toggle_button(verb, true, px(button_width));
  ImGui::SameLine();
  cancel_button(dialog, "Cancel");
  if (accepted) editor.defer([&editor] { accept_file(editor); });
}

void draw_shortcuts(Dialog& dialog) {
  ImGui::BeginChild("sheet", {0, std::min(px(510), ImGui::GetIO().DisplaySize.y - px(90))});
  const int columns = std::clamp(static_cast<int>(size_of(free_area()).x / px(320)), 1, 4);
  if (ImGui::BeginTable("shortcuts", columns)) {
    for (const std::string_view menu : {"File", "Tools", "Edit", "Test", "Run", "View"}) {
      if (menu != "Tools" && menu != "Test") ImGui::TableNextColumn();
      heading(menu);
      const auto line = [left = ImGui::GetCursorPosX()](const char* keys, const char* label) {
        text(keys, palette::a);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + px(92));
        text(label);
      };
      for (const Command& command : commands()) {
        if (*command.shortcut && menu_of(command) == menu) line(command.shortcut, command.label);
      }
      if (menu == "Run") line("W A S D", "Steer the selected body");
      ImGui::Spacing();
    }
    ImGui::EndTable();
  }
  ImGui::EndChild();
  cancel_button(dialog, "Close");
}

void draw_recover(Editor& editor) {
  const std::string& path = editor.house.orphan->original_path;
  heading("Recover unsaved work?");
  paragraph("The editor ended with changes to " + (path.empty() ? "an untitled scene" : path) +
            " that were not saved.");
  if (!editor.dialog.error.empty()) paragraph(editor.dialog.error, palette::alarm);
  ImGui::Spacing();
  if (toggle_button("Recover", true, px(button_width))) confirm_dialog(editor);
  ImGui::SameLine();
  if (ImGui::Button("Discard", {px(button_width), 0}))
    editor.defer([&editor] { editor.house.discard_orphan(editor); });
  ImGui::SameLine();
  cancel_button(editor.dialog, "Ask later");
}

void draw_overwrite(Editor& editor) {
  const bool comments = editor.dialog.kind == DialogKind::comments;
  heading(comments ? "Drop the file's comments?" : "Replace the newer file?");
  paragraph(file_name(editor.bench.document()) +
            (comments ? " has comments, which saving does not keep."
                      : " has changed on disk since it was opened."));
  if (!editor.dialog.error.empty()) paragraph(editor.dialog.error, palette::alarm);
  ImGui::Spacing();
  if (toggle_button("Replace", true, px(button_width)))
    editor.defer([&editor] { save_regardless(editor); });
  ImGui::SameLine();
  save_as_button(editor);
  ImGui::SameLine();
  cancel_button(editor.dialog, "Cancel");
}

void draw_shrinking(Editor& editor) {
  heading("Shrinking");
  paragraph("Dropping what the first failure does not need.");
  if (!editor.dialog.error.empty()) {
    paragraph(editor.dialog.error, palette::alarm);
    cancel_button(editor.dialog, "Close");
    return;
  }
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, palette::accent);
  ImGui::ProgressBar(editor.shrinking.progress());
  ImGui::PopStyleColor();
  if (ImGui::Button("Good enough", {px(button_width + 20), 0})) editor.shrinking.hurry();
  ImGui::SameLine();
  cancel_button(editor.dialog, "Cancel");
}

}  // namespace

void show_dialog(Editor& editor, DialogKind kind) {
  Dialog& dialog = editor.dialog;
  editor.bench.play(0);
  dialog.kind = kind;
  dialog.then = {};
  dialog.error.clear();
  dialog.replaces.clear();
  dialog.wants_focus = true;
  dialog.name.clear();
  if (browses(kind)) start_browsing(editor);
}

void confirm_dialog(Editor& editor) {
  editor.defer([&editor, kind = editor.dialog.kind] {
    if (kind != editor.dialog.kind) return;
    if (kind == DialogKind::unsaved) save_then(editor, editor.dialog.then);
    if (kind == DialogKind::recover) editor.house.recover(editor);
  });
}

void draw_dialog(Editor& editor) {
  const DialogKind kind = editor.dialog.kind;
  if (kind != DialogKind::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  const Vec2 display = vec(ImGui::GetIO().DisplaySize);
  float width = browses(kind) ? 560 : 380;
  if (kind == DialogKind::shortcuts) width = 1320;
  if (kind == DialogKind::gallery) width = 720;
  ImGui::SetNextWindowPos(im(display * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(px(width), display.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(16), px(14)});
  const bool open = ImGui::BeginPopupModal("dialog", nullptr,
                                           ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  editor.dialog_was_drawn = open;
  if (!open) return;
  if (kind == DialogKind::none) {
    ImGui::CloseCurrentPopup();
  } else if (kind == DialogKind::unsaved) {
    draw_unsaved(editor);
  } else if (kind == DialogKind::shortcuts) {
    draw_shortcuts(editor.dialog);
  } else if (kind == DialogKind::gallery) {
    draw_gallery(editor);
    cancel_button(editor.dialog, "Close");
  } else if (kind == DialogKind::recover) {
    draw_recover(editor);
  } else if (kind == DialogKind::overwrite || kind == DialogKind::comments) {
    draw_overwrite(editor);
  } else if (kind == DialogKind::shrinking) {
    draw_shrinking(editor);
  } else {
    draw_file_dialog(editor);
  }
  ImGui::EndPopup();
}

}  // namespace shove::editor
