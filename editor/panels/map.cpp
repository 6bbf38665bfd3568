// The open map: what to take from it, its objects, and the import's report.

#include <algorithm>
#include <array>
#include <utility>

#include <shove/scene/text.hpp>

#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/map_facts.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Further lines of each kind are only counted.
constexpr std::size_t max_report_lines = 200;

struct MapPanel {
  Viewer& bench;
  ActionQueue& actions;
  Commands& commands;
  Files& files;
  Scenery& scenery;
  Camera& camera;
  int page = 0;
};

void import_later(MapPanel& panel, const scene::MapOptions& options) {
  panel.actions.defer([&panel, options] { panel.files.import_again(options, false); });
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

/// A box and its words, either of which takes the click. True on one.
bool tick_row(int id, bool ticked, bool enabled, std::string_view words, std::string_view note) {
  ImGui::PushID(id);
  ImGui::BeginDisabled(!enabled);
  bool toggled = ImGui::Checkbox("##ticked", &ticked);
  ImGui::SameLine(0, px(2));
  toggled |= wide_row(words.empty() ? "(no name)" : scene::printable(words), note, px(4),
                      ImGui::GetContentRegionAvail().x, false);
  ImGui::EndDisabled();
  ImGui::PopID();
  return toggled;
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
  const bool by_its_group = taken && std::ranges::none_of(chosen, names_it);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(16) * static_cast<float>(layer.depth));
  const bool enabled = !by_its_group && layer.kind != scene::MapLayer::Kind::image;
  if (!tick_row(row, taken, enabled, layer.name, layer_note(layer))) return;
  scene::MapOptions options = map.options;
  if (taken) {
    std::erase_if(options.layers, names_it);
  } else {
    options.layers.push_back(layer.name);
  }
  import_later(panel, options);
}

using NameList = std::vector<std::string> scene::MapOptions::*;

void draw_name_field(MapPanel& panel, const MapSource& map, NameList list, const char* label,
                     const char* hint, const char* help) {
  std::string names;
  for (const std::string& name : map.options.*list) names += (names.empty() ? "" : ", ") + name;
  form_label(label);
  ImGui::PushID(label);
  if (const auto typed = text_field("##names", names, hint)) {
    scene::MapOptions options = map.options;
    options.*list = split_at_commas(*typed);
    import_later(panel, options);
  }
  ImGui::PopID();
  tooltip(help);
}

struct Tick {
  std::string name;
  bool ticked = false;
  std::string note;
};

/// A click makes the list name all that is then ticked. An empty list leaves the choice to the map.
void draw_ticks(MapPanel& panel, const MapSource& map, NameList list, const char* title,
                const std::vector<Tick>& ticks) {
  if (ticks.empty()) return;
  paragraph(title);
  const bool keeps_last =
      (map.options.*list).empty() && std::ranges::count(ticks, true, &Tick::ticked) == 1;
  ImGui::PushID(title);
  clipped_lines(ticks.size(), [&](int row) {
    const Tick& clicked = ticks[row];
    if (!tick_row(row, clicked.ticked, !(keeps_last && clicked.ticked), clicked.name, clicked.note))
      return;
    scene::MapOptions options = map.options;
    (options.*list).clear();
    for (const Tick& tick : ticks) {
      if (tick.ticked != (&tick == &clicked)) (options.*list).push_back(tick.name);
    }
    import_later(panel, options);
  });
  ImGui::PopID();
}

std::vector<Tick> choice_ticks(const MapSource& map, scene::MapChoice::Kind kind) {
  std::vector<Tick> ticks;
  for (const scene::MapChoice& choice : map.choices) {
    if (choice.kind != kind) continue;
    ticks.push_back({choice.name, choice.solid,
                     (choice.likely && !choice.solid ? "likely, " : "") +
                         counted(choice.cells, "cell", "cells")});
  }
  return ticks;
}

void draw_solids(MapPanel& panel, const MapSource& map) {
  using Options = scene::MapOptions;
  const Options& now = map.options;
  const bool by_marks = now.layers.empty() && now.properties.empty() && now.values.empty();
  if (toggle_button("As the map marks them", by_marks) && !by_marks)
    import_later(panel, {.objects = now.objects, .levels = now.levels, .bounds = now.bounds});
  tooltip("Tiles with collision shapes, and what is named or marked as solid.");
  beside(ImGui::GetFrameHeightWithSpacing() + ImGui::CalcTextSize("Close the edge").x);
  if (Options options = now; ImGui::Checkbox("Close the edge", &options.bounds))
    import_later(panel, options);
  tooltip("Nothing can leave the map, as with --bounds.");
  for (const std::string& line : map.report) {
    constexpr std::string_view warning = "warning: ";
    if (!line.starts_with(warning)) continue;
    // The box above does what the flag does.
    const std::string words = line.substr(0, line.find("; --bounds")).substr(warning.size());
    paragraph("Warning: " + words, palette::alarm);
  }
  draw_ticks(panel, map, &Options::values,
             "Solid values:", choice_ticks(map, scene::MapChoice::Kind::value));
  draw_ticks(panel, map, &Options::properties, "Properties that make a tile solid:",
             choice_ticks(map, scene::MapChoice::Kind::property));
  paragraph("Take only these layers, as solid:");
  clipped_lines(map.layers.size(), [&](int row) { draw_layer(panel, map, row); });
  draw_name_field(
      panel, map, &Options::objects, "Only objects", "all",
      "Makes bodies only of the objects with these names or classes. Commas part them.");
  draw_name_field(panel, map, &Options::properties, "Properties", "the usual",
                  "Those that make a tile solid: NAME if it is true, or NAME=VALUE. The usual are "
                  "collides, collidable and solid.");
}

void draw_levels(MapPanel& panel, const MapSource& map) {
  std::vector<Tick> ticks;
  ticks.reserve(map.levels.size());
  for (const scene::MapLevel& level : map.levels) {
    ticks.push_back({level.world.empty() ? level.name : level.world + '/' + level.name, level.taken,
                     level.depth == 0 ? "" : "depth " + std::to_string(level.depth)});
  }
  draw_ticks(panel, map, &scene::MapOptions::levels, "Take these levels:", ticks);
}

void draw_object_row(MapPanel& panel, const MapSource& map, int row) {
  const scene::MapObject& object = map.objects[row];
  const bool studied = &object == panel.scenery.studied_object(map);
  ImGui::PushID(row);
  const bool clicked = wide_row(object_caption(object), brief(object.pose.position), px(4),
                                ImGui::GetContentRegionAvail().x, studied);
  ImGui::PopID();
  if (!clicked) return;
  panel.scenery.map_object = studied ? std::nullopt : std::optional<std::size_t>(row);
  if (!holds(panel.camera.visible(), object.pose.position))
    panel.camera.centre = object.pose.position;
  panel.actions.defer([&panel] { panel.bench.select({}); });
}

/// The facts lie below the list, so that a click does not move the rows.
void draw_objects(MapPanel& panel, const MapSource& map) {
  if (map.objects.empty()) {
    paragraph("The map has no objects.");
  } else {
    const float rows = static_cast<float>(map.objects.size()) * ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("objects",
                      {0, std::min(rows, std::max(px(60), size_of(free_area()).y * 0.45F))});
    clipped_lines(map.objects.size(), [&](int row) { draw_object_row(panel, map, row); });
    ImGui::EndChild();
  }
  ImGui::Separator();
  ImGui::BeginChild("facts", list_size());
  const Frame& frame = panel.bench.frame();
  if (frame.selected.size() == 1) {
    const scene::MapOrigin* origin = map.origin_of(frame.find(frame.selected[0])->look->name);
    paragraph(origin ? "The selected body came from:" : "The selected body is not from the map.");
    if (origin) draw_origin_facts(map, *origin);
  } else if (const scene::MapObject* object = panel.scenery.studied_object(map)) {
    draw_object_facts(map, *object);
  } else {
    paragraph("Click an object for its properties, or select a body to see where it came from.");
  }
  ImGui::EndChild();
}

void draw_report(const char* title, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  if (title) heading(title);
  const std::size_t shown = std::min(lines.size(), max_report_lines);
  for (std::size_t line = 0; line < shown; ++line) paragraph(lines[line]);
  if (shown < lines.size()) paragraph("And " + grouped(lines.size() - shown) + " more.");
}

void draw_map(MapPanel& panel) {
  enum Page { solids, objects, report, levels };
  const MapSource& map = *panel.bench.document().map();
  const bool has_levels = map.levels.size() > 1 || (!map.levels.empty() && !map.levels[0].taken);
  if (panel.page == levels && !has_levels) panel.page = solids;
  constexpr std::array pages{"Solid", "Objects", "Report", "Levels"};
  for (int page = solids; page <= (has_levels ? levels : report); ++page) {
    if (page != solids) beside(pages.at(page), 2);
    if (toggle_button(pages.at(page), panel.page == page)) panel.page = page;
  }
  beside("Read again", 14);
  panel.commands.button("import-again", "Read again");
  ImGui::Separator();
  ImGui::BeginChild(pages.at(panel.page), list_size());
  if (panel.page == solids) draw_solids(panel, map);
  if (panel.page == objects) draw_objects(panel, map);
  if (panel.page == levels) draw_levels(panel, map);
  if (panel.page == report) {
    draw_report(nullptr, map.report);
    if (panel.scenery.backdrop)
      draw_report("Images that are not drawn", panel.scenery.backdrop->problems);
  }
  ImGui::EndChild();
}

/// The undo history holds no images, so they are read again when it brings back other levels.
void picture_the_levels(const Canvas& /*canvas*/, MapPanel& panel) {
  const MapSource* map = panel.bench.document().map();
  if (!map || map->options.levels == panel.scenery.pictured_levels) return;
  panel.scenery.pictured_levels = map->options.levels;
  panel.actions.defer([&scenery = panel.scenery, path = map->path, options = map->options] {
    scenery.backdrop =
        std::make_shared<const Backdrop>(load_backdrop(scene::import_map(path, options)));
  });
}

}  // namespace

void add_map_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_map, "show-map", "Map", "",
                   [](Viewer& bench) { return bench.document().map() != nullptr; }});
  parts.add_overlay({Layer::ground, picture_the_levels});
}

}  // namespace shove::editor
