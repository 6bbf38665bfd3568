#include "shell/dialogs.hpp"

#include <utility>

#include "debug/text.hpp"
#include "document/make_test.hpp"
#include "platform/host.hpp"
#include "shell/gallery.hpp"
#include "shell/help.hpp"
#include "shell/palette.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

constexpr float button_width = 96;

void cancel_button(Dialog& dialog, const char* label) {
  if (ImGui::Button(label, {px(button_width), 0})) dialog.kind = DialogKind::none;
}

/// For an answer that destroys something. The second half of a double click was meant for whatever
/// stood there before, and does not count.
bool final_button(const char* label, bool lit = false, float width = button_width) {
  const bool pressed = toggle_button(label, lit, px(width));
  return pressed && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] < 2;
}

/// Unlike the command, it goes on with what the user set out to do.
void save_as_button(DialogWindow& window) {
  if (!ImGui::Button("Save as…", {px(button_width), 0})) return;
  window.actions.defer([&window, then = window.dialog.then] {
    window.dialog.show(DialogKind::save_as);
    window.dialog.then = then;
  });
}

void draw_unsaved(DialogWindow& window) {
  Dialog& dialog = window.dialog;
  heading("Save your changes?");
  paragraph(file_name(window.bench.document()) + " has changes that are not saved.");
  if (!dialog.error.empty()) paragraph(dialog.error, palette::alarm);
  ImGui::Spacing();
  if (!dialog.error.empty()) {
    save_as_button(window);
  } else if (toggle_button("Save", true, px(button_width))) {
    confirm_dialog(window);
  }
  ImGui::SameLine();
  if (final_button("Discard")) {
    dialog.kind = DialogKind::none;
    window.actions.defer(std::exchange(dialog.then, {}));
  }
  ImGui::SameLine();
  cancel_button(dialog, "Cancel");
}

void draw_unsaved_run(DialogWindow& window) {
  Files& files = window.files;
  const std::size_t count = files.runs.unsaved().size();
  heading("Save the game's run?");
  paragraph(count == 1 ? "The editor holds a run that is not saved."
                       : "The editor holds " + grouped(count) + " runs that are not saved.");
  if (files.runs.keeps_copies()) paragraph("What you keep is offered at the next start.");
  if (!window.dialog.error.empty()) paragraph(window.dialog.error, palette::alarm);
  ImGui::Spacing();
  constexpr float width = 80;
  if (toggle_button("Save…", true, px(width))) confirm_dialog(window);
  ImGui::SameLine();
  ImGui::BeginDisabled(!files.runs.keeps_copies());
  if (ImGui::Button("Keep", {px(width), 0})) {
    window.actions.defer([&files] {
      files.runs.finish_copies();
      files.wants_to_quit = true;
    });
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (final_button("Discard", false, width)) {
    window.actions.defer([&files] {
      files.runs.discard();
      files.wants_to_quit = true;
    });
  }
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {px(width), 0})) window.dialog.kind = DialogKind::none;
}

void draw_folder(DialogWindow& window) {
  Dialog& dialog = window.dialog;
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
      window.actions.defer(
          [&dialog, path = dialog.folder + "/" + entry.name] { dialog.browse(path); });
    } else if (clicked) {
      dialog.name = entry.name;
    } else if (entry.name == dialog.name && ImGui::IsItemHovered() &&
               ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      window.actions.defer([&window] { window.files.accept_file(); });
    }
  });
  ImGui::EndChild();
}

void draw_test_options(DialogWindow& window) {
  Dialog& dialog = window.dialog;
  const int step = test_step(window.bench.scene(), window.bench.step());
  ImGui::AlignTextToFramePadding();
  text("At step " + std::to_string(step) + ", expect", palette::dim);
  ImGui::SameLine();
  ImGui::Checkbox("poses", &dialog.test_poses);
  ImGui::SameLine();
  ImGui::Checkbox("contacts", &dialog.test_contacts);
  ImGui::SameLine();
  ImGui::BeginDisabled(window.bench.selection().names().empty());
  ImGui::Checkbox("of the selection only", &dialog.test_selection_only);
  ImGui::EndDisabled();
  if (const std::size_t pins = window.bench.scene().expect.size()) {
    const std::string label =
        "Keep the " + counted(pins, "expectation", "expectations") + " that the scene has###pins";
    ImGui::Checkbox(label.c_str(), &dialog.test_pins);
  }
  if (step != window.bench.step())
    paragraph("That is the first step that this step's edits affect.");
}

void draw_stretch_options(DialogWindow& window) {
  const auto step_field = [&window](const char* label, const char* id, int& step) {
    ImGui::AlignTextToFramePadding();
    text(label, palette::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(90));
    if (auto typed = text_field(id, std::to_string(step)))
      window.actions.defer(
          [&step, words = std::move(*typed)] { step = parse_count("Step", words); });
    ImGui::SameLine();
  };
  step_field("From step", "##first", window.dialog.first_step);
  step_field("to", "##last", window.dialog.last_step);
  text("of " + grouped(window.bench.timeline().length()), palette::dim);
}

const char* title_of(DialogKind kind) {
  if (kind == DialogKind::save_stretch) return "Save a stretch";
  if (kind == DialogKind::open) return "Open";
  if (kind == DialogKind::compare) return "Compare with";
  if (kind == DialogKind::suite) return "Run a folder as a suite";
  if (kind == DialogKind::animation) return "Export a stretch as a GIF";
  if (kind == DialogKind::picture) return "Export the view";
  if (kind == DialogKind::page) return "Share as a page";
  return kind == DialogKind::save_as ? "Save as" : "Save as test";
}

void draw_file_dialog(DialogWindow& window) {
  Dialog& dialog = window.dialog;
  const bool opening = dialog.kind == DialogKind::open || dialog.kind == DialogKind::compare;
  const bool suite = dialog.kind == DialogKind::suite;
  heading(title_of(dialog.kind));
  const bool downloads = platform::in_browser && saves(dialog.kind);
  if (!downloads) draw_folder(window);
  if (std::exchange(dialog.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const std::string before = dialog.name;
  bool accepted = live_field("##name", dialog.name,
                             suite       ? "This folder, or a path"
                             : downloads ? "File name"
                                         : "File name or path");
  if (dialog.name != before) dialog.replaces.clear();
  if (dialog.kind == DialogKind::page)
    paragraph("The whole editor in one file, which a browser opens on what you see now.");
  if (dialog.kind == DialogKind::save_test) draw_test_options(window);
  if (dialog.kind == DialogKind::save_stretch || dialog.kind == DialogKind::animation)
    draw_stretch_options(window);
  if (const Document& document = window.bench.document();
      dialog.kind == DialogKind::save_as && document.spares_file() && !document.path().empty())
    paragraph(file_name(document) +
              (document.is_excerpt() ? " holds the whole scene" : " is a recording") +
              ", so another name is offered.");
  if (!dialog.error.empty()) {
    paragraph(dialog.error, palette::alarm);
  } else if (!dialog.replaces.empty()) {
    paragraph(dialog.replaces + " exists. Replace it?", palette::b);
  }
  ImGui::Spacing();
  const char* verb = suite ? "Run" : opening ? "Open" : downloads ? "Download" : "Save";
  accepted |= dialog.replaces.empty() ? toggle_button(verb, true, px(button_width))
                                      : final_button("Replace", true);
  ImGui::SameLine();
  cancel_button(dialog, "Cancel");
  if (accepted) window.actions.defer([&window] { window.files.accept_file(); });
}

void draw_recover(DialogWindow& window) {
  const std::string& path = window.persistence.orphan->original_path;
  heading("Recover unsaved work?");
  paragraph(window.persistence.orphan->of_game
                ? "The editor ended with a game's run that was not saved."
                : "The editor ended with changes to " +
                      (path.empty() ? "an untitled scene" : path) + " that were not saved.");
  if (!window.dialog.error.empty()) paragraph(window.dialog.error, palette::alarm);
  ImGui::Spacing();
  if (toggle_button("Recover", true, px(button_width))) confirm_dialog(window);
  ImGui::SameLine();
  if (final_button("Discard"))
    window.actions.defer([&window] { window.persistence.discard_orphan(); });
  ImGui::SameLine();
  cancel_button(window.dialog, "Ask later");
}

void draw_overwrite(DialogWindow& window) {
  const bool comments = window.dialog.kind == DialogKind::comments;
  heading(comments ? "Drop the file's comments?" : "Replace the newer file?");
  paragraph(file_name(window.bench.document()) +
            (comments ? " has comments, which saving drops. A copy of the old file stays beside it."
                      : " has changed on disk since it was opened."));
  if (!window.dialog.error.empty()) paragraph(window.dialog.error, palette::alarm);
  ImGui::Spacing();
  if (final_button("Replace", true))
    window.actions.defer([&window] { window.files.save_regardless(); });
  ImGui::SameLine();
  save_as_button(window);
  ImGui::SameLine();
  cancel_button(window.dialog, "Cancel");
}

void draw_isolate(DialogWindow& window) {
  heading("Make a small test");
  paragraph(
      "It keeps only what affects the selection in these steps, and expects where that ends up.");
  draw_stretch_options(window);
  if (!window.dialog.error.empty()) paragraph(window.dialog.error, palette::alarm);
  ImGui::Spacing();
  if (toggle_button("Make it", true, px(button_width))) confirm_dialog(window);
  ImGui::SameLine();
  cancel_button(window.dialog, "Cancel");
}

void draw_shrinking(DialogWindow& window) {
  heading("Shrinking");
  paragraph(grouped(window.dialog.bodies_left) + " of " +
            counted(window.dialog.bodies_at_first, "body is", "bodies are") + " left.");
  if (!window.dialog.error.empty()) {
    paragraph(window.dialog.error, palette::alarm);
    cancel_button(window.dialog, "Close");
    return;
  }
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, palette::accent);
  ImGui::ProgressBar(window.dialog.job.progress());
  ImGui::PopStyleColor();
  if (ImGui::Button("Good enough", {px(button_width + 20), 0})) window.dialog.job.hurry();
  ImGui::SameLine();
  cancel_button(window.dialog, "Cancel");
}

}  // namespace

void confirm_dialog(DialogWindow& window) {
  window.actions.defer([&window, kind = window.dialog.kind] {
    if (kind != window.dialog.kind) return;
    if (kind == DialogKind::unsaved) window.files.save_then(window.dialog.then);
    if (kind == DialogKind::unsaved_run) window.watch.save_before_quitting();
    if (kind == DialogKind::isolate) window.shrinking.isolate();
    if (kind == DialogKind::recover) window.persistence.recover();
  });
}

void draw_dialog(DialogWindow& window) {
  const DialogKind kind = window.dialog.kind;
  if (kind != DialogKind::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  const Vec2 display = vec(ImGui::GetIO().DisplaySize);
  float width = browses(kind) || kind == DialogKind::palette ? 560 : 380;
  if (kind == DialogKind::shortcuts) width = 1420;
  if (kind == DialogKind::gallery) width = 720;
  // The failing bodies stay in view while the scene shrinks.
  const Vec2 place{0.5F, kind == DialogKind::shrinking ? 0.95F : 0.5F};
  ImGui::SetNextWindowPos(im(display * place), ImGuiCond_Always, im(place));
  ImGui::SetNextWindowSize({std::min(px(width), display.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(16), px(14)});
  const bool open = ImGui::BeginPopupModal("dialog", nullptr,
                                           ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  window.dialog.was_drawn = open;
  if (!open) return;
  if (kind == DialogKind::none) {
    ImGui::CloseCurrentPopup();
  } else if (kind == DialogKind::unsaved) {
    draw_unsaved(window);
  } else if (kind == DialogKind::unsaved_run) {
    draw_unsaved_run(window);
  } else if (kind == DialogKind::shortcuts) {
    draw_help(window.commands);
    cancel_button(window.dialog, "Close");
  } else if (kind == DialogKind::palette) {
    draw_palette(window.dialog, window.commands);
  } else if (kind == DialogKind::gallery) {
    draw_gallery(window.dialog, window.actions, window.files);
    cancel_button(window.dialog, "Close");
  } else if (kind == DialogKind::recover) {
    draw_recover(window);
  } else if (kind == DialogKind::overwrite || kind == DialogKind::comments) {
    draw_overwrite(window);
  } else if (kind == DialogKind::isolate) {
    draw_isolate(window);
  } else if (kind == DialogKind::shrinking) {
    draw_shrinking(window);
  } else {
    draw_file_dialog(window);
  }
  ImGui::EndPopup();
}

}  // namespace shove::editor
