// Showing someone else what is on the screen.

#include <filesystem>

#include "debug/command_line.hpp"
#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "view/camera.hpp"
#include "view/imgui_compat.hpp"
#include "workbench/live_reach.hpp"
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

void copy_command_line(Viewer& bench, ActionQueue& actions, const Panes& panes,
                       const Camera& camera, const OtherRun& other, const LiveReach& reach) {
  const Document& document = bench.document();
  const Frame& frame = bench.frame();
  std::vector<std::string> selected;
  selected.reserve(frame.selected.size());
  for (const BodyId id : frame.selected) selected.push_back(frame.name(id));
  std::string line = editor_command(origin_of(document), bench.step(), selected);
  if (document.path().empty()) line += map_flags_text(document.map()->options);
  std::error_code ignored;
  if (other.chosen() && std::filesystem::is_regular_file(other.title(), ignored))
    line += " --compare=" + shell_word(other.title());
  const Aabb view = camera.visible();
  line += " --view=" + brief(view.min.x, 7) + ',' + brief(view.min.y, 7) + ',' +
          brief(view.max.x, 7) + ',' + brief(view.max.y, 7);
  line += commands_for_view(panes, !selected.empty() && selected.front() == reach.body());
  ImGui::SetClipboardText(line.c_str());
  actions.notice =
      (document.modified() ? "Copied, but it opens the file without your edits: " : "Copied: ") +
      line;
}

}  // namespace

void add_share_commands(Parts& parts) {
  parts.add_commands({
      {"export", "File/share", "Export the view as PNG…", "Ctrl+E", "",
       [](Dialog& dialog) { dialog.show(DialogKind::picture); }},
      {"export-gif", "File/share", "Export a stretch as GIF…", "Ctrl+Shift+E",
       "The view, with its step, file name and answer.",
       [](Dialog& dialog) { dialog.show(DialogKind::animation); }},
      {"copy-command", "File/share", "Copy the command line", "Ctrl+Shift+C",
       "It opens this file at this step, with this selection and view.", copy_command_line,
       [](Viewer& bench) { return !origin_of(bench.document()).empty(); }},
  });
}

}  // namespace shove::editor
