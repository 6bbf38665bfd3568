#pragma once

#include <span>
#include <string>

#include "document/placing.hpp"
#include "workbench/workbench.hpp"

// The everyday edits of bodies. Each is one undo step.

namespace shove::editor {

/// Throws Error if the body is locked.
void refuse_locked(const Viewer& bench, const std::string& name);
/// The selected bodies as they are now, with their groups and the rules among them. It is a valid
/// scene unless one chases a body outside it.
[[nodiscard]] scene::Scene selected_part(Viewer& bench);

/// Gives the body a name that begins with `stem`, and selects it.
void add_body(Workbench& bench, const std::string& stem, const BodyDef& def);
/// Adds a copy of the bodies, their pair rules and their groups for each move, and selects them.
void add_copies(Workbench& bench, const std::string& label, const scene::Scene& part,
                std::span<const RigidMove> moves);
/// Moves the second of two selected bodies to overlap the first by `depth`.
void set_overlap(Workbench& bench, float depth);
/// Turns the selected hinged bodies about their pivots, to this angle.
void swing_selection(Workbench& bench, float angle);
/// To that body, where they stand. An empty name detaches them.
void attach_selection(Workbench& bench, const std::string& owner);
void remove_selection(Workbench& bench);
void rename_bodies(Workbench& bench, scene::Renames renames);
/// Keeps any unkept driving, whose entries are counted too.
void move_script(Workbench& bench, std::size_t first, std::size_t count, int step);

}  // namespace shove::editor
