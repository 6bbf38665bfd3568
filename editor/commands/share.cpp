// Showing someone else what is on the screen.

#include <filesystem>

#include "debug/command_line.hpp"
#include "debug/text.hpp"
#include "platform/host.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/parts.hpp"
#include "ui/sharing.hpp"
#include "view/imgui_compat.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

std::string map_flags_text(const scene::MapOptions& options) {
  std::string flags = options.bounds ? " --bounds" : "";
  for (const auto& [flag, names] : {std::pair{" --layer=", &options.layers},
                                    {" --object=", &options.objects},
                                    {" --property=", &options.properties},
                                    {" --value=", &options.values},
                                    {" --level=", &options.levels}}) {
    for (const std::string& name : *names) flags += flag + shell_word(name);
  }
  return flags;
}

/// The tabs that are in front, where they are not the first of their pane.
std::string commands_for_view(const Panes& panes, bool reach) {
  std::string ids = reach ? ",reach" : "";
  for (const Pane pane : {Pane::side, Pane::study, Pane::debug}) {
    const std::vector<const Panel*> panels = panes.panels_in(pane);
    for (const Panel* panel : panels) {
      if (panel != panels.front() && panes.shows(panel->id)) ids.append(",").append(panel->id);
    }
  }
  return ids.empty() ? "" : " --do " + ids.substr(1);
}

[[maybe_unused]] void copy_command_line(Viewer& bench, ActionQueue& actions, const Sharing& sharing,
                                        const OtherRun& other) {
  const Document& document = bench.document();
  const Viewpoint here = sharing.viewpoint();
  std::string line = editor_command(origin_of(document), here.step, here.selection);
  if (document.path().empty()) line += map_flags_text(document.map()->options);
  std::error_code ignored;
  if (other.chosen() && std::filesystem::is_regular_file(other.title(), ignored))
    line += " --compare=" + shell_word(other.title());
  const Aabb view = *here.view;
  line += " --view=" + brief(view.min.x, 7) + ',' + brief(view.min.y, 7) + ',' +
          brief(view.max.x, 7) + ',' + brief(view.max.y, 7);
  line += commands_for_view(sharing.panes, here.reach);
  ImGui::SetClipboardText(line.c_str());
  actions.notice =
      (document.modified() ? "Copied, but it opens the file without your edits: " : "Copied: ") +
      line;
}

[[maybe_unused]] void copy_link(const std::string& address, const Sharing& sharing,
                                ActionQueue& actions) {
  // Chat programs and trackers cut off what is much longer.
  constexpr std::size_t most_letters = 8000;
  if (address.empty()) throw Error("No link leads to this window. Share the scene as a page.");
  const std::string link = address + "#bug=" + bug_to_text(sharing.bug());
  if (link.size() > most_letters)
    throw Error("The link would have " + grouped(link.size()) + " letters, and may have " +
                grouped(most_letters) + ". Share the scene as a page.");
  ImGui::SetClipboardText(link.c_str());
  actions.notice = "Copied a link of " + grouped(link.size()) + " letters.";
  if (address.starts_with("file:")) actions.notice += " It leads to the editor on your own disk.";
}

}  // namespace

void add_share_commands(Parts& parts) {
  parts.add_commands({
      {"export", "File/share", "Export the view as PNG…", "Ctrl+E", "",
       [](Dialog& dialog) { dialog.show(DialogKind::picture); }},
      {"export-gif", "File/share", "Export a stretch as GIF…", "Ctrl+Shift+E",
       "The view, with its step, file name and answer.",
       [](Dialog& dialog) { dialog.show(DialogKind::animation); }},
      {"share-page", "File/share", "Share as a page…", "",
       platform::in_browser ? "One file that opens on what you see now."
                            : "One file that a browser opens on what you see now. It needs "
                              "shove-editor.html beside this program.",
       [](Dialog& dialog) { dialog.show(DialogKind::page); },
       [] { return !find_editor_page().empty(); }},
  });
  if constexpr (platform::in_browser) {
    parts.add_commands({{"copy-link", "File/share", "Copy a link", "Ctrl+Shift+C",
                         "This page's address, with a small scene and what you see in it.",
                         [](const Sharing& sharing, ActionQueue& actions) {
                           copy_link(platform::page_address(), sharing, actions);
                         }}});
  } else {
    parts.add_commands(
        {{"copy-command", "File/share", "Copy the command line", "Ctrl+Shift+C",
          "It opens this file at this step, with this selection and view.", copy_command_line,
          [](Viewer& bench) { return !origin_of(bench.document()).empty(); }}});
  }
}

}  // namespace shove::editor
