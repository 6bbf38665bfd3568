#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>

#include "document/arranging.hpp"
#include "workbench/workbench.hpp"

// Edits of many bodies at once. Each is one undo step, and all but the last three act on the
// selection.

namespace shove::editor {

/// The width of a new body: 1, or a round size like the others' in a scene of another scale.
[[nodiscard]] float usual_size(const Frame& frame);

/// Adds the copies to the selection. Throws Error beyond max_added_bodies.
void repeat_selection(Workbench& bench, const Pattern& pattern);
/// See aligning and distributing.
void align_selection(Workbench& bench, int axis, float at);
void distribute_selection(Workbench& bench, int axis);
/// About its middle.
void mirror_selection(Workbench& bench, int axis);

/// Into the first, as a compound.
void merge_selection(Workbench& bench);
/// Each compound keeps its name for its first part.
void split_selection(Workbench& bench);
/// Of the one selected compound.
void edit_parts(Workbench& bench, const std::string& label,
                const std::function<void(std::vector<Part>&)>& change);
/// Links each to the next, in the order of selection, at their present distance.
void chain_selection(Workbench& bench);
/// One that is not chasing yet goes at its own speed, or from rest at a few widths a second.
void chase_with_selection(Workbench& bench, const std::variant<Vec2, std::string>& target);

/// One body gets the name, and several get it with a number each, in the order of selection.
void rename_selection(Workbench& bench, const std::string& name);
/// An empty name takes them out of their groups.
void group_selection(Workbench& bench, const std::string& group);

/// Locks or hides these bodies, or takes that back. Showing a body shows its layers, if need be.
void mark_bodies(Workbench& bench, std::set<std::string> scene::Notes::* marked,
                 const std::vector<std::string>& bodies, bool on);
/// A wall along each side, unless one is there.
void add_room(Workbench& bench, const Aabb& room, float thickness);
/// Cuts a gap in each wall that it lies in.
void add_door(Workbench& bench, Vec2 pivot, Vec2 tip, float thickness);

}  // namespace shove::editor
