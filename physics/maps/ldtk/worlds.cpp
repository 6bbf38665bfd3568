#include "ldtk/worlds.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>

#include "ldtk/fields.hpp"
#include "model/names.hpp"

namespace shove::scene::maps {
namespace {

enum class Layout { free, grid_vania, row, column };

void add_world(const Value& world, std::string_view name, const Document& project,
               std::vector<Level>& levels) {
  const auto layout = static_cast<Layout>(choice_member(
      world, "worldLayout", {"Free", "GridVania", "LinearHorizontal", "LinearVertical"}));
  DVec2 next{0, 0};
  for (const Value& value : list_member(world, "levels")) {
    if (levels.size() == max_map_levels) {
      throw Misread(value, fmt::format("over the limit of {} levels", max_map_levels));
    }
    const DVec2 size = size_member(value, "pxWid", "pxHei", 1);
    const DVec2 corner = layout >= Layout::row
                             ? next
                             : DVec2{json::as_double(required_member(value, "worldX")),
                                     json::as_double(required_member(value, "worldY"))};
    next += layout == Layout::row ? DVec2{size.x, 0} : DVec2{0, size.y};
    const Value* depth = member(value, "worldDepth");
    levels.push_back({.source = &value,
                      .name = name_member(value, "identifier"),
                      .world = name,
                      .depth = depth != nullptr ? json::as_int(*depth) : 0,
                      .edge = Extent::from(corner, size).corners(),
                      .properties = read_fields(value, project)});
  }
}

std::string full_name(const Level& level) {
  return level.world.empty() ? std::string(level.name)
                             : fmt::format("{}/{}", level.world, level.name);
}

void choose_levels(std::vector<Level>& levels, const Value& root, const Reading& reading) {
  std::vector<Spellings> names;
  for (const Level& level : levels) {
    Spellings& spellings = names.emplace_back(Spellings{full_name(level), std::string(level.name)});
    if (level.depth == 0 && !level.world.empty()) spellings.emplace_back(level.world);
  }
  const std::vector<std::string>& wanted = reading.options.levels;
  const std::vector<bool> picked = pick_by_name(wanted, names, "level", root);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i].taken = wanted.empty() ? levels[i].depth == 0 : picked[i];
    if (levels[i].taken) continue;
    reading.report.note(wanted.empty() ? "skipped levels whose depth is not 0; --level takes them"
                                       : "skipped levels that were not chosen",
                        excerpt(names[i][0]));
  }
}

/// Each world has coordinates of its own. One that would lie on those before it goes to their
/// right.
void set_apart(std::span<Level> world, Extent& earlier, double unit, Report& report) {
  constexpr double cells_between = 4;
  Extent own;
  for (const Level& level : world) {
    if (level.taken) own.add(level.edge);
  }
  if (own.within(earlier).has_area()) {
    const double cells = std::ceil((earlier.high.x - own.low.x) / unit) + cells_between;
    for (Level& level : world) {
      for (DVec2& corner : level.edge) corner.x += cells * unit;
    }
    report.note("moved worlds to the right, clear of those before them",
                fmt::format("{} by {}", excerpt(world[0].world), cells));
  }
  for (const Level& level : world) {
    if (level.taken) earlier.add(level.edge);
  }
}

}  // namespace

std::vector<Level> read_levels(const Document& project, double unit, const Reading& reading) {
  const Value& root = project.root;
  if (member(root, "worlds") == nullptr) static_cast<void>(required_member(root, "levels"));
  std::vector<Level> levels;
  add_world(root, {}, project, levels);
  std::vector<std::size_t> ends{levels.size()};
  for (const Value& world : list_member(root, "worlds")) {
    add_world(world, name_member(world, "identifier"), project, levels);
    ends.push_back(levels.size());
  }
  choose_levels(levels, root, reading);
  Extent earlier;
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    set_apart(std::span(levels).subspan(start, end - start), earlier, unit, reading.report);
    start = end;
  }
  return levels;
}

}  // namespace shove::scene::maps
