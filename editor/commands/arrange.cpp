#include <algorithm>

#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// `Halves` counts from the low edge.
template <int Axis, int Halves>
Command align(const char* id, const char* label) {
  return {id,
          "Arrange/align",
          label,
          "",
          "",
          [](Workbench& bench) { align_selection(bench, Axis, Halves / 2.0F); },
          selects_at_least<2>};
}

template <int Axis>
Command distribute(const char* id, const char* label) {
  return {id,
          "Arrange/distribute",
          label,
          "",
          "Equal gaps. The outer two stay.",
          [](Workbench& bench) { distribute_selection(bench, Axis); },
          selects_at_least<3>};
}

template <int Axis>
Command mirror(const char* id, const char* label, const char* keys) {
  return {id,
          "Arrange/mirror",
          label,
          keys,
          "With velocities, hinges and directions.",
          [](Workbench& bench) { mirror_selection(bench, Axis); },
          has_selection};
}

bool selects_compound(Workbench& bench) {
  const Frame& frame = bench.frame();
  return std::ranges::any_of(frame.selected, [&](BodyId id) {
    return std::holds_alternative<Compound>(frame.find(id)->def.shape);
  });
}

bool selects_member(Workbench& bench) {
  return std::ranges::any_of(bench.selection().names(), [&](const std::string& name) {
    return bench.notes().group_of.contains(name);
  });
}

}  // namespace

void add_arrange_commands(Parts& parts) {
  parts.add_commands({
      align<0, 0>("align-left", "Align left edges"),
      align<0, 1>("align-x", "Align in a column"),
      align<0, 2>("align-right", "Align right edges"),
      align<1, 2>("align-top", "Align top edges"),
      align<1, 1>("align-y", "Align in a row"),
      align<1, 0>("align-bottom", "Align bottom edges"),
      distribute<0>("distribute-x", "Distribute from left to right"),
      distribute<1>("distribute-y", "Distribute from top to bottom"),
      mirror<0>("mirror-x", "Mirror left and right", "Shift+X"),
      mirror<1>("mirror-y", "Mirror top and bottom", "Shift+Y"),
      {"merge", "Arrange/join", "Merge into a compound", "Ctrl+J",
       "It has their whole mass, and the name and traits of the first.", merge_selection,
       selects_at_least<2>},
      {"split", "Arrange/join", "Split into parts", "Ctrl+Shift+J",
       "A body for each part of a compound.", split_selection, selects_compound},
      {"chain", "Arrange/join", "Chain into a rope", "Ctrl+Shift+L",
       "Links each to the next, in the order of selection.", chain_selection, selects_at_least<2>},
      {"group", "Arrange/groups", "Group", "Ctrl+Shift+G",
       "In the body list. The Body tab has the group's name.",
       [](Workbench& bench) { group_selection(bench, bench.notes().unused_group("group")); },
       has_selection},
      {"ungroup", "Arrange/groups", "Ungroup", "Ctrl+U", "",
       [](Workbench& bench) { group_selection(bench, ""); }, selects_member},
  });
}

}  // namespace shove::editor
