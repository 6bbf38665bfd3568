// The Workbench's document and selection.

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

Workbench::Workbench(Document document)
    : document_(std::move(document)), timeline_(document_.scene()) {}

void Workbench::open(Document document) {
  timeline_ = Timeline(document.scene());
  document_ = std::move(document);
  selection_ = {};
  breakpoints.clear();
  pull_.reset();
  go_to(0);
}

void Workbench::save(const std::string& path) {
  end_gesture();
  document_.save(path);
}

void Workbench::select(Selection selection) {
  selection_ = std::move(selection);
  timeline_.follow(selection_.names());
  changed();
}

void Workbench::edit(const std::string& label,
                     const std::function<void(scene::Scene&, int)>& change) {
  arrive();
  scene::Scene next = scene();
  change(next, target_);
  document_.commit(std::move(next), label, target_);
  scene_changed();
}

void Workbench::edit_selection(const std::string& label,
                               const std::function<void(scene::Body&)>& change) {
  std::vector<scene::SetBody> changes;
  for (const scene::Body& before : selected_bodies()) {
    scene::Body after = before;
    change(after);
    try {
      validate(after.def);
    } catch (const Error& error) {
      throw Error(before.name + ": " + error.what());
    }
    changes.push_back(scene::difference(before, after));
  }
  edit(label, [&](scene::Scene& scene, int step) { change_bodies(scene, step, changes); });
}

void Workbench::add(const std::string& stem, const BodyDef& def) {
  const std::string name = unused_name(scene(), stem);
  edit("Add " + stem, [&](scene::Scene& scene, int step) { add_body(scene, step, {name, def}); });
  select(Selection({name}));
}

void Workbench::add_copies(const std::string& label, std::vector<scene::Body> bodies, Vec2 offset) {
  for (scene::Body& body : bodies) body.def.position += offset;
  std::vector<std::string> names;
  edit(label, [&](scene::Scene& scene, int step) {
    names = editor::add_copies(scene, step, std::move(bodies));
  });
  select(Selection(names));
}

std::vector<scene::Body> Workbench::selected_bodies() {
  arrive();
  const scene::Runner& present = timeline_.present();
  std::vector<scene::Body> bodies;
  for (const std::string& name : selection_.names()) {
    const BodyId id = present.find(name);
    if (present.world().contains(id)) bodies.push_back(present.body(id));
  }
  return bodies;
}

void Workbench::remove_selection() {
  std::vector<std::string> names;
  for (const scene::Body& body : selected_bodies()) names.push_back(body.name);
  edit("Delete", [&](scene::Scene& scene, int step) { remove_bodies(scene, step, names); });
  select({});
}

void Workbench::rename(const std::string& from, const std::string& to) {
  edit("Rename", [&](scene::Scene& scene, int) { rename_body(scene, from, to); });
  std::vector<std::string> names = selection_.names();
  std::replace(names.begin(), names.end(), from, to);
  for (Breakpoint& breakpoint : breakpoints) {
    if (breakpoint.body == from) breakpoint.body = to;
    if (breakpoint.other == from) breakpoint.other = to;
  }
  select(Selection(names));
}

void Workbench::undo() {
  end_gesture();
  if (!document_.can_undo()) return;
  go_to(document_.undo());
  scene_changed();
}

void Workbench::redo() {
  end_gesture();
  if (!document_.can_redo()) return;
  go_to(document_.redo());
  scene_changed();
}

void Workbench::begin_gesture() {
  end_gesture();
  document_.begin_gesture();
}

void Workbench::end_gesture() {
  if (!document_.in_gesture()) return;
  if (const auto pull = std::exchange(pull_, std::nullopt)) {
    script_velocity(pull->name, pull->own_velocity);
  }
  document_.end_gesture();
  timeline_.set_scene(document_.scene());
  changed();
}

void Workbench::cancel_gesture() {
  pull_.reset();
  document_.cancel_gesture();
  scene_changed();
}

void Workbench::pull(const std::string& name, Vec2 target) {
  if (pull_) {
    pull_->target = target;
    return;
  }
  arrive();
  const scene::Runner& present = timeline_.present();
  const BodyId id = present.find(name);
  if (present.world().contains(id)) pull_ = {name, target, present.world().velocity(id)};
}

void Workbench::scene_changed() {
  timeline_.set_scene(document_.scene());
  moment_.reset();
  hit_.reset();
  changed();
}

void Workbench::script_velocity(const std::string& name, Vec2 velocity) {
  arrive();
  const scene::Runner& present = timeline_.present();
  const BodyId id = present.find(name);
  if (!present.world().contains(id)) return;
  const scene::Body before = present.body(id);
  scene::Body after = before;
  after.def.velocity = velocity;
  if (after == before) return;
  edit("Drag", [&](scene::Scene& scene, int step) {
    change_bodies(scene, step, {scene::difference(before, after)});
  });
}

void Workbench::apply_pull() {
  const World& world = timeline_.arrived().world();
  const BodyId id = timeline_.arrived().find(pull_->name);
  if (!world.contains(id)) return;
  // Half the way in each step and at most half its own width, so that it pushes rather than jumps.
  const Vec2 size = size_of(world.bounding_box(id));
  const float longest = 0.5F * std::min(size.x, size.y);
  Vec2 move = (pull_->target - world.position(id)) * 0.5F;
  if (length(move) > longest) move *= longest / length(move);
  if (length(move) < longest * 0.002F) move = {0, 0};
  script_velocity(pull_->name, move * world.settings().steps_per_second);
}

}  // namespace shove::editor
