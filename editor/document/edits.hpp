#pragma once

#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include <shove/scene/notes.hpp>
#include <shove/scene/scene.hpp>

#include "document/placing.hpp"

// Edits of a scene as it stands at one step of its run. At the authored start they change the
// bodies; anywhere else they become script entries, so that the past stays as it was.

namespace shove::editor {

/// True where edits change the bodies: at step 0, unless the scene continues a saved run.
[[nodiscard]] bool is_authored_start(const scene::Scene& scene, int step);

[[nodiscard]] std::span<const scene::ScriptEntry> script_at(const scene::Scene& scene, int step);

/// The bodies that the entry changes.
[[nodiscard]] std::vector<std::string> bodies_of(const scene::ScriptEntry& entry);

void change_bodies(scene::Scene& scene, int step, const std::vector<scene::SetBody>& changes);
/// As a script entry even at the authored start.
void script_change(scene::Scene& scene, int step, const scene::SetBody& change);
void add_body(scene::Scene& scene, int step, scene::Body body);
/// Adds the bodies, renumbering those whose names are taken. Returns their names. A sensor
/// that is attached must come with its body, and is attached to the copy.
std::vector<std::string> add_copies(scene::Scene& scene, int step, std::vector<scene::Body> bodies);
/// The same with the pair rules of `part`, once for each of the moves. The names come copy by copy.
std::vector<std::string> add_copies(scene::Scene& scene, int step, const scene::Scene& part,
                                    std::span<const RigidMove> moves);
/// Also drops the pair rules, later script entries and expectations that need these bodies.
void remove_bodies(scene::Scene& scene, int step, const std::vector<std::string>& names);
/// Throughout the scene but for its notes, and all at once. Throws Error for a name that is empty
/// or taken.
void rename_bodies(scene::Scene& scene, const scene::Renames& renames);

void set_pair(scene::Scene& scene, int step, const scene::Pair& pair);

/// Replaces the settings that are in force at `step`, from wherever they began.
void replace_settings(scene::Scene& scene, int step, const Settings& settings);
/// Changes the settings from `step` on.
void script_settings(scene::Scene& scene, int step, const Settings& settings);

/// Drops the script after `step`, with the expectations on bodies that it added.
void cut_script_after(scene::Scene& scene, int step);

/// Moves `count` entries, from the index `first` on, to the end of `step`.
void move_script(scene::Scene& scene, std::size_t first, std::size_t count, int step);

/// Those that any body has at any step.
[[nodiscard]] std::unordered_set<std::string> all_names(const scene::Scene& scene);
/// `stem` and the lowest number that no body of the scene or its script has with it.
[[nodiscard]] std::string unused_name(const scene::Scene& scene, const std::string& stem);

}  // namespace shove::editor
