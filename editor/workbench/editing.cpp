// The Workbench's document and selection.

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

#include "document/edits.hpp"
#include "document/placing.hpp"
#include "format/names.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

Workbench::Workbench(Document document)
    : document_(std::move(document)), timeline_(document_.scene()) {
  read_notes();
}

void Workbench::open(Document document) {
  timeline_ = Timeline(document.scene());
  game_ = nullptr;
  document_ = std::move(document);
  ++openings_;
  selection_ = {};
  filter_.hidden_layers = 0;
  notes_ = {};
  notes_text_.clear();
  read_notes();
  take_.reset();
  rehearsal_.reset();
  steering_.reset();
  pull_.reset();
  go_to(0);
}

void Workbench::save(const std::string& path) {
  end_gesture();
  if (!document_.title().empty() && to_text(notes_) != notes_text_)
    edit("Notes", [&](scene::Scene& scene, int) { scene.editor = to_text(notes_); });
  document_.save(path);
}

void Workbench::reload() {
  end_gesture();
  document_.reload(target_);
  take_.reset();
  scene_changed();
}

void Workbench::exchange_map(MapSource next) {
  end_gesture();
  document_.exchange_map(std::move(next));
  take_.reset();
  scene_changed();
}

void Workbench::edit_notes(const std::string& label, const std::function<void(Notes&)>& change) {
  Notes next = notes_;
  change(next);
  if (next == notes_) return;
  changed();
  if (game_ || (document_.path().empty() && !document_.title().empty())) {
    notes_ = std::move(next);
    return;
  }
  const auto noted = [text = to_text(next)](scene::Scene scene) {
    scene.editor = text;
    return scene;
  };
  document_.commit(noted(*document_.scene()), label, target_);
  if (take_) take_ = std::make_shared<const scene::Scene>(noted(*take_));
  timeline_.set_scene(running_scene());
  if (seeking()) moment_.reset();
  read_notes();
}

void Workbench::read_notes() {
  const scene::Scene& scene = *document_.scene();
  if (scene.editor == notes_text_) return;
  notes_ = parse_notes(scene.editor);
  notes_.keep_only(all_names(scene));
  notes_text_ = scene.editor;
}

void Workbench::select(Selection selection) {
  commit_rehearsal();
  selection_ = std::move(selection);
  timeline_.follow(selection_.names());
  changed();
}

void Workbench::edit(const std::string& label,
                     const std::function<void(scene::Scene&, int)>& change) {
  commit_rehearsal();
  arrive();
  if (game_) return edit_game(change);
  // An edit after the take began was made for the run that the take led to.
  scene::Scene next = take_ && target_ > take_step_ ? *take_ : *document_.scene();
  const std::pair sizes{next.bodies.size(), next.script.size()};
  change(next, target_);
  // A body that is added later must not find the marks of an earlier one on its name.
  if (!notes_text_.empty() && next.editor == notes_text_ &&
      sizes != std::pair{next.bodies.size(), next.script.size()}) {
    Notes kept = notes_;
    kept.keep_only(all_names(next));
    next.editor = to_text(kept);
  }
  document_.commit(std::move(next), label, target_);
  take_.reset();
  scene_changed();
}

void Workbench::cut_down_to(const std::string& label, const scene::Scene& part) {
  const ScenePtr whole = document_.scene();
  edit(label, [&](scene::Scene& scene, int) { scene = part; });
  if (document_.scene() != whole) document_.mark_as_excerpt();
}

void Workbench::edit_selection(const std::string& label,
                               const std::function<void(scene::Body&)>& change,
                               bool places_hinges) {
  std::vector<scene::SetBody> changes;
  for (const scene::Body& before : selected_bodies()) {
    scene::Body after = before;
    change(after);
    if (!places_hinges) carry_hinge(before.def, after.def);
    if (before.def.attach && after.def.attach && after.attached_to == before.attached_to &&
        after.def.pose() != before.def.pose() && !selection_.contains(before.attached_to))
      attach_in_place(after.def,
                      shown_runner().world().pose(shown_runner().find(before.attached_to)));
    refuse_locked(before.name);
    try {
      validate(after.def);
    } catch (const Error& error) {
      throw Error(before.name + ": " + error.what());
    }
    const scene::Runner& present = timeline_.present();
    changes.push_back(scene::difference(present.body(present.find(before.name)), after));
  }
  if (!document_.in_gesture() || direction_ != 0 || game_ ||
      scene().bodies.size() <= live_trace_limit) {
    edit(label, [&](scene::Scene& scene, int step) { change_bodies(scene, step, changes); });
    return;
  }
  if (!rehearsal_) rehearsal_.emplace(timeline_.present(), label);
  moment_.reset();
  hit_.reset();
  changed();
  rehearsal_->show(std::move(changes));
}

const scene::Runner& Workbench::shown_runner() {
  return rehearsal_ ? rehearsal_->runner() : timeline_.present();
}

const scene::Runner& Workbench::present() {
  arrive();
  return shown_runner();
}

void Workbench::commit_rehearsal() {
  const std::optional<Rehearsal> rehearsal = std::exchange(rehearsal_, std::nullopt);
  if (!rehearsal) return;
  try {
    edit(rehearsal->label(),
         [&](scene::Scene& scene, int step) { change_bodies(scene, step, rehearsal->changes()); });
  } catch (...) {
    cancel_gesture();
    throw;
  }
}

void Workbench::add(const std::string& stem, const BodyDef& def) {
  const std::string name = unused_name(scene(), stem);
  edit("Add " + stem, [&](scene::Scene& scene, int step) { add_body(scene, step, {name, def}); });
  select(Selection({name}));
}

void Workbench::add_copies(const std::string& label, const scene::Scene& part,
                           std::span<const RigidMove> moves) {
  const Notes given = parse_notes(part.editor);
  std::vector<std::string> names;
  edit(label, [&](scene::Scene& scene, int step) {
    names = editor::add_copies(scene, step, part, moves);
    if (given.group_of.empty() || game_) return;
    Notes next = notes_;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const auto member = given.group_of.find(part.bodies[index % part.bodies.size()].name);
      if (member != given.group_of.end()) next.group_of[names[index]] = member->second;
    }
    scene.editor = to_text(next);
  });
  select(Selection(names));
}

std::vector<scene::Body> Workbench::selected_bodies() {
  arrive();
  const scene::Runner& present = shown_runner();
  std::vector<scene::Body> bodies;
  for (const std::string& name : selection_.names()) {
    const BodyId id = present.find(name);
    if (present.world().contains(id)) bodies.push_back(present.body(id));
  }
  return bodies;
}

scene::Scene Workbench::selected_part() {
  scene::Scene part;
  part.bodies = selected_bodies();
  Notes groups;
  for (scene::Body& body : part.bodies) {
    scene::detach_from(body, [&](const std::string& name) { return !selection_.contains(name); });
    if (const auto member = notes_.group_of.find(body.name); member != notes_.group_of.end())
      groups.group_of.insert(*member);
  }
  part.editor = to_text(groups);
  for (const scene::Pair& pair : timeline_.present().pairs()) {
    if (selection_.contains(pair.a) && selection_.contains(pair.b)) part.pairs.push_back(pair);
  }
  return part;
}

void Workbench::set_overlap(float depth) {
  const std::vector<scene::Body> pair = selected_bodies();
  if (pair.size() != 2) throw Error("Select two bodies, to set their overlap.");
  refuse_locked(pair[1].name);
  scene::Body after = pair[1];
  after.def.position = position_at_depth(pair[0].def, after.def, depth);
  carry_hinge(pair[1].def, after.def);
  edit("Set overlap", [&](scene::Scene& scene, int step) {
    change_bodies(scene, step, {scene::difference(pair[1], after)});
  });
}

void Workbench::swing_selection(float angle) {
  std::vector<scene::SetBody> changes;
  for (const scene::Body& before : selected_bodies()) {
    if (!before.def.hinge) continue;
    refuse_locked(before.name);
    scene::Body after = before;
    turn_about(after.def, before.def.hinge->pivot, angle - before.def.angle);
    changes.push_back(scene::difference(before, after));
  }
  edit("Swing", [&](scene::Scene& scene, int step) { change_bodies(scene, step, changes); });
}

void Workbench::attach_selection(const std::string& owner) {
  arrive();
  const World& world = shown_runner().world();
  const BodyId id = shown_runner().find(owner);
  if (!owner.empty() && !world.contains(id)) throw Error("Attach: no body is named " + owner);
  const Pose pose = owner.empty() ? Pose{} : world.pose(id);
  edit_selection("Attach", [&](scene::Body& body) {
    attach_in_place(body.def, pose);
    if (owner.empty()) body.def.attach.reset();
    body.attached_to = owner;
  });
}

void Workbench::remove_selection() {
  std::vector<std::string> names;
  for (const scene::Body& body : selected_bodies()) names.push_back(body.name);
  // Sensors go with the body that they are attached to, and go first.
  const scene::Runner& present = shown_runner();
  for (const BodyId id : present.world().bodies()) {
    const std::optional<Attachment> attach = present.world().body(id).attach;
    if (!attach || !selection_.contains(present.name(attach->to))) continue;
    std::erase(names, present.name(id));
    names.insert(names.begin(), present.name(id));
  }
  for (const std::string& name : names) refuse_locked(name);
  edit("Delete", [&](scene::Scene& scene, int step) { remove_bodies(scene, step, names); });
  select({});
}

void Workbench::rename(Renames renames) {
  std::erase_if(renames, [](const auto& change) { return change.first == change.second; });
  if (renames.empty()) return;
  Notes next = notes_;
  next.rename(renames);
  edit("Rename", [&](scene::Scene& scene, int) {
    rename_bodies(scene, renames);
    scene.editor = to_text(next);
  });
  Selection renamed;
  for (const std::string& name : selection_.names())
    renamed.add(renames.contains(name) ? renames[name] : name);
  select(std::move(renamed));
}

void Workbench::move_script(std::size_t first, std::size_t count, int step) {
  keep_take();
  edit("Move script", [&](scene::Scene& scene, int) {
    if (first + count <= scene.script.size()) editor::move_script(scene, first, count, step);
  });
}

std::string Workbench::undo_label() const { return take_ ? "Driving" : document_.undo_label(); }

void Workbench::undo() {
  end_gesture();
  if (!can_undo()) return;
  go_to(std::exchange(take_, nullptr) ? take_step_ : document_.undo());
  scene_changed();
}

void Workbench::redo() {
  end_gesture();
  if (!document_.can_redo()) return;
  take_.reset();
  go_to(document_.redo());
  scene_changed();
}

void Workbench::begin_gesture() {
  end_gesture();
  document_.begin_gesture();
  take_before_gesture_ = take_;
}

void Workbench::end_gesture() {
  if (!document_.in_gesture()) return;
  commit_rehearsal();
  if (const auto pull = std::exchange(pull_, std::nullopt)) {
    if (game_) game_->pull({}, {});
    if (!game_) script_velocity("Drag", pull->name, pull->own_velocity, pull->own_chase);
  }
  if (const auto steering = std::exchange(steering_, std::nullopt)) {
    script_velocity("Steer", steering->name, {0, 0});
  }
  take_before_gesture_.reset();
  document_.end_gesture();
  timeline_.set_scene(running_scene());
  changed();
}

void Workbench::cancel_gesture() {
  rehearsal_.reset();
  if (std::exchange(pull_, std::nullopt) && game_) game_->pull({}, {});
  steering_.reset();
  if (document_.in_gesture()) take_ = std::exchange(take_before_gesture_, nullptr);
  document_.cancel_gesture();
  scene_changed();
}

void Workbench::scene_changed() {
  read_notes();
  timeline_.set_scene(running_scene());
  moment_.reset();
  hit_.reset();
  changed();
}

void Workbench::refuse_locked(const std::string& name) const {
  if (notes_.locked.contains(name)) throw Error(name + " is locked. Ctrl+L unlocks it.");
}

}  // namespace shove::editor
