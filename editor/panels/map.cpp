// The open map: the choice of layers and objects, and the import's report.

#include <algorithm>
#include <utility>

#include "debug/text.hpp"
#include "ui/agenda.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Further lines of each kind are only counted.
constexpr std::size_t max_report_lines = 200;

struct MapPanel {
  Workbench& bench;
  Agenda& agenda;
  Commands& commands;
  Files& files;
  Scenery& scenery;
};

void import_later(MapPanel& panel, const scene::MapOptions& options) {
  panel.agenda.defer([&panel, options] { panel.files.import_again(options, false); });
}

std::vector<std::string> split_at_commas(const std::string& words) {
  std::vector<std::string> names;
  for (std::size_t at = 0; (at = words.find_first_not_of(", ", at)) != std::string::npos;) {
    const std::size_t end = words.find_last_not_of(' ', words.find(',', at) - 1);
    names.push_back(words.substr(at, end - at + 1));
    at = end + 1;
  }
  return names;
}

std::string layer_note(const scene::MapLayer& layer) {
  using Kind = scene::MapLayer::Kind;
  if (layer.kind == Kind::group) return "group";
  if (layer.kind == Kind::image) return "image";
  const std::string kind = layer.kind == Kind::tiles ? "tiles" : "objects";
  return layer.bodies == 0 ? kind : counted(layer.bodies, "body", "bodies") + " from " + kind;
}

void draw_layer(MapPanel& panel, const MapSource& map, int row) {
  const scene::MapLayer& layer = map.layers[row];
  const std::vector<std::string>& chosen = map.options.layers;
  // The command line may have spelt the name in another letter case.
  const auto names_it = [&](const std::string& name) { return same_words(layer.name, name); };
  const bool taken = layer.marked && !chosen.empty();
  bool ticked = taken;
  const bool by_its_group = ticked && std::ranges::none_of(chosen, names_it);
  ImGui::PushID(row);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(16) * static_cast<float>(layer.depth));
  ImGui::BeginDisabled(by_its_group || layer.kind == scene::MapLayer::Kind::image);
  bool toggled = ImGui::Checkbox("##ticked", &ticked);
  ImGui::SameLine(0, px(2));
  toggled |= wide_row(layer.name.empty() ? "(no name)" : layer.name, layer_note(layer), px(4),
                      ImGui::GetContentRegionAvail().x, false);
  ImGui::EndDisabled();
  ImGui::PopID();
  if (!toggled) return;
  scene::MapOptions options = map.options;
  if (taken) {
    std::erase_if(options.layers, names_it);
  } else {
    options.layers.push_back(layer.name);
  }
  import_later(panel, options);
}

void draw_object_filter(MapPanel& panel, const MapSource& map) {
  std::string names;
  for (const std::string& name : map.options.objects) names += (names.empty() ? "" : ", ") + name;
  form_label("Objects");
  if (const auto typed = text_field("##objects", names, "all")) {
    scene::MapOptions options = map.options;
    options.objects = split_at_commas(*typed);
    import_later(panel, options);
  }
  tooltip("Keeps only the objects with these names or classes. Commas part them.");
}

void draw_report(const char* title, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  ImGui::Spacing();
  heading(title);
  const std::size_t shown = std::min(lines.size(), max_report_lines);
  for (std::size_t line = 0; line < shown; ++line) paragraph(lines[line]);
  if (shown < lines.size()) paragraph("And " + grouped(lines.size() - shown) + " more.");
}

void draw_map(MapPanel& panel) {
  const MapSource& map = *panel.bench.document().map();
  const bool by_marks = map.options.layers.empty();
  if (toggle_button("As the map marks them", by_marks) && !by_marks)
    import_later(panel, {.objects = map.options.objects});
  tooltip("Tiles with collision shapes, and what is named or marked as solid.");
  ImGui::SameLine();
  panel.commands.button("import-again", "Read again");
  paragraph("Or take only these layers, with every tile and shape solid:");
  clipped_lines(map.layers.size(), [&](int row) { draw_layer(panel, map, row); });
  draw_object_filter(panel, map);
  draw_report("Report", map.report);
  if (panel.scenery.backdrop)
    draw_report("Images that are not drawn", panel.scenery.backdrop->problems);
}

}  // namespace

void add_map_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_map, "show-map", "Map", "",
                   [](Workbench& bench) { return bench.document().map() != nullptr; }});
}

}  // namespace shove::editor
