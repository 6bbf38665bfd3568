#include "ui/parts.hpp"

#include "ui/panes.hpp"
#include "ui/toolbox.hpp"

namespace shove::editor {

void Parts::add_commands(std::initializer_list<Command> more) {
  commands.insert(commands.end(), more);
}

void Parts::add_panel(const Panel& panel) {
  panels.push_back(panel);
  if (*panel.id == 0) return;
  commands.push_back(
      {panel.id, "View/panels", panel.label, panel.shortcut, "",
       Wired<void>([id = panel.id](Services& all) { all.get<Panes>().show(id); }), panel.offered,
       Wired<bool>([id = panel.id](Services& all) { return all.get<Panes>().shows(id); })});
}

void Parts::add_overlay(const Overlay& overlay) {
  bool& on = overlays.emplace_back(overlay).on;
  if (*overlay.id == 0) return;
  commands.push_back({overlay.id,
                      "View/overlays",
                      overlay.label,
                      overlay.shortcut,
                      overlay.help,
                      Wired<void>([&on](Services&) { on = !on; }),
                      {},
                      Wired<bool>([&on](Services&) { return on; })});
}

void Parts::add_tool(const ToolKind& tool) {
  tools.push_back(tool);
  commands.push_back(
      {tool.id, "Tools/tools", tool.label, tool.shortcut, tool.help,
       Wired<void>([id = tool.id](Services& all) { all.get<Toolbox>().use(id); }), tool.enabled,
       Wired<bool>([id = tool.id](Services& all) { return all.get<Toolbox>().holds(id); })});
}

}  // namespace shove::editor
