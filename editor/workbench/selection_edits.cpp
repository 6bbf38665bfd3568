#include "workbench/selection_edits.hpp"

#include <utility>

#include <shove/error.hpp>
#include <shove/scene/edit.hpp>

#include "document/edits.hpp"

namespace shove::editor {

void add_body(Workbench& bench, const std::string& stem, const BodyDef& def) {
  const std::string name = unused_name(bench.scene(), stem);
  bench.edit("Add " + stem,
             [&](scene::Scene& scene, int step) { add_body(scene, step, {name, def}); });
  bench.select(Selection({name}));
}

void add_copies(Workbench& bench, const std::string& label, const scene::Scene& part,
                std::span<const RigidMove> moves) {
  const scene::Notes given = scene::parse_notes(part.editor);
  std::vector<std::string> names;
  bench.edit(label, [&](scene::Scene& scene, int step) {
    names = add_copies(scene, step, part, moves);
    if (given.group_of.empty() || bench.shows_game()) return;
    scene::Notes next = bench.notes();
    for (std::size_t index = 0; index < names.size(); ++index) {
      const auto member = given.group_of.find(part.bodies[index % part.bodies.size()].name);
      if (member != given.group_of.end()) next.group_of[names[index]] = member->second;
    }
    scene.editor = to_text(next);
  });
  bench.select(Selection(names));
}

scene::Scene selected_part(Viewer& bench) {
  scene::Scene part;
  part.bodies = bench.selected_bodies();
  scene::Notes groups;
  for (scene::Body& body : part.bodies) {
    scene::detach_from(body,
                       [&](const std::string& name) { return !bench.selection().contains(name); });
    if (const auto member = bench.notes().group_of.find(body.name);
        member != bench.notes().group_of.end())
      groups.group_of.insert(*member);
  }
  part.editor = to_text(groups);
  for (const scene::Pair& pair : bench.present().pairs()) {
    if (bench.selection().contains(pair.a) && bench.selection().contains(pair.b))
      part.pairs.push_back(pair);
  }
  return part;
}

void set_overlap(Workbench& bench, float depth) {
  const std::vector<scene::Body> pair = bench.selected_bodies();
  if (pair.size() != 2) throw Error("Select two bodies, to set their overlap.");
  refuse_locked(bench, pair[1].name);
  scene::Body after = pair[1];
  after.def.position = position_at_depth(pair[0].def, after.def, depth);
  carry_hinge(pair[1].def, after.def);
  bench.change_bodies("Set overlap", {scene::difference(pair[1], after)});
}

void swing_selection(Workbench& bench, float angle) {
  std::vector<scene::SetBody> changes;
  for (const scene::Body& before : bench.selected_bodies()) {
    if (!before.def.hinge) continue;
    refuse_locked(bench, before.name);
    scene::Body after = before;
    turn_about(after.def, before.def.hinge->pivot, angle - before.def.angle);
    changes.push_back(scene::difference(before, after));
  }
  bench.change_bodies("Swing", changes);
}

void attach_selection(Workbench& bench, const std::string& owner) {
  const World& world = bench.present().world();
  const BodyId id = bench.present().find(owner);
  if (!owner.empty() && !world.contains(id)) throw Error("Attach: no body is named " + owner);
  const Pose pose = owner.empty() ? Pose{} : world.pose(id);
  bench.edit_selection("Attach", [&](scene::Body& body) {
    attach_in_place(body.def, pose);
    if (owner.empty()) body.def.attach.reset();
    body.attached_to = owner;
  });
}

void remove_selection(Workbench& bench) {
  std::vector<std::string> names;
  for (const scene::Body& body : bench.selected_bodies()) names.push_back(body.name);
  // Sensors go with the body that they are attached to, and go first.
  const scene::Runner& present = bench.present();
  for (const BodyId id : present.world().bodies()) {
    const std::optional<Attachment> attach = present.world().body(id).attach;
    if (!attach || !bench.selection().contains(present.name(attach->to))) continue;
    std::erase(names, present.name(id));
    names.insert(names.begin(), present.name(id));
  }
  for (const std::string& name : names) refuse_locked(bench, name);
  bench.edit("Delete", [&](scene::Scene& scene, int step) { remove_bodies(scene, step, names); });
  bench.select({});
}

void rename_bodies(Workbench& bench, scene::Renames renames) {
  std::erase_if(renames, [](const auto& change) { return change.first == change.second; });
  if (renames.empty()) return;
  scene::Notes next = bench.notes();
  next.rename(renames);
  bench.edit("Rename", [&](scene::Scene& scene, int) {
    rename_bodies(scene, renames);
    scene.editor = to_text(next);
  });
  Selection renamed;
  for (const std::string& name : bench.selection().names())
    renamed.add(renames.contains(name) ? renames[name] : name);
  bench.select(std::move(renamed));
}

void move_script(Workbench& bench, std::size_t first, std::size_t count, int step) {
  bench.commit_driving();
  bench.edit("Move script", [&](scene::Scene& scene, int) {
    if (first + count <= scene.script.size()) move_script(scene, first, count, step);
  });
}

void refuse_locked(const Viewer& bench, const std::string& name) {
  if (bench.notes().locked.contains(name)) throw Error(name + " is locked. Ctrl+L unlocks it.");
}

}  // namespace shove::editor
