// The Workbench's document.

#include <algorithm>
#include <utility>

#include <shove/error.hpp>

#include "document/anchors.hpp"
#include "document/edits.hpp"
#include "document/from_start.hpp"
#include "document/placing.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

void Workbench::open(Document document) {
  show_document(std::move(document));
  game_ = nullptr;
  steering_.reset();
  pull_.reset();
}

void Workbench::save(const std::string& path) {
  end_gesture();
  if (!document_.title().empty() && to_text(notes_) != notes_text_)
    edit("Notes", [&](scene::Scene& scene, int) { scene.editor = to_text(notes_); });
  document_.save(path);
}

void Workbench::reload() {
  end_gesture();
  document_.reload(step());
  unkept_driving_.reset();
  scene_changed();
}

void Workbench::exchange_map(MapSource next) {
  end_gesture();
  document_.exchange_map(std::move(next));
  unkept_driving_.reset();
  scene_changed();
}

void Workbench::edit_notes(const std::string& label,
                           const std::function<void(scene::Notes&)>& change) {
  scene::Notes next = notes_;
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
  document_.commit(noted(*document_.scene()), label, step());
  if (unkept_driving_)
    unkept_driving_ = std::make_shared<const scene::Scene>(noted(*unkept_driving_));
  timeline_.set_scene(running_scene());
  if (seeking()) moment_.reset();
  read_notes();
}

void Workbench::edit(const std::string& label,
                     const std::function<void(scene::Scene&, int)>& change) {
  commit_preview();
  arrive();
  if (game_) return edit_game(change);
  // An edit after the driving began was made for the run that it led to.
  scene::Scene next =
      unkept_driving_ && step() > driving_step_ ? *unkept_driving_ : *document_.scene();
  const std::pair sizes{next.bodies.size(), next.script.size()};
  change(next, step());
  // A body that is added later must not find the marks of an earlier one on its name.
  if (!notes_text_.empty() && next.editor == notes_text_ &&
      sizes != std::pair{next.bodies.size(), next.script.size()}) {
    scene::Notes kept = notes_;
    kept.keep_only(all_names(next));
    next.editor = to_text(kept);
  }
  document_.commit(std::move(next), label, step());
  unkept_driving_.reset();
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
        after.def.pose() != before.def.pose() && !selection().contains(before.attached_to))
      attach_in_place(after.def,
                      shown_runner().world().pose(shown_runner().find(before.attached_to)));
    refuse_locked(*this, before.name);
    try {
      validate(after.def);
    } catch (const Error& error) {
      throw Error(before.name + ": " + error.what());
    }
    const scene::Runner& present = timeline_.present();
    changes.push_back(scene::difference(present.body(present.find(before.name)), after));
  }
  if (!document_.in_gesture() || direction() != 0 || game_ ||
      scene().bodies.size() <= live_trace_limit) {
    change_bodies(label, changes);
    return;
  }
  if (!preview_) preview_.emplace(timeline_.present(), label);
  moment_.reset();
  hit_.reset();
  changed();
  preview_->show(std::move(changes));
}

void Workbench::change_bodies(const std::string& label,
                              const std::vector<scene::SetBody>& changes) {
  arrive();
  const bool may_choose = !game_ && step() > 0 && scene().state.empty();
  std::vector<scene::SetBody> fit;
  if (may_choose) fit = fit_for_start(timeline_.arrived(), changes);
  const std::vector<scene::Pair> links = retied_for_size(timeline_.present(), changes);
  const auto made = std::ranges::count_if(
      changes, [](const scene::SetBody& change) { return !change.fields.empty(); });
  edit(label, [&](scene::Scene& scene, int step) {
    editor::change_bodies(scene, step, changes);
    for (const scene::Pair& link : links) set_pair(scene, step, link);
    if (edits_from_start && !fit.empty()) move_to_start(scene, step, fit);
  });
  if (!may_choose || (edits_from_start ? std::ssize(fit) == made : fit.empty())) return;
  if (edits_from_start) fit.clear();
  scripted_ = {label, step(), std::move(fit), document_.scene()};
}

const ScriptedEdit* Workbench::scripted_edit() const {
  const bool stands = scripted_.result.lock() == document_.scene() && scripted_.step == step() &&
                      !document_.in_gesture();
  return stands ? &scripted_ : nullptr;
}

void Workbench::commit_preview() {
  const std::optional<EditPreview> preview = std::exchange(preview_, std::nullopt);
  if (!preview) return;
  try {
    change_bodies(preview->label(), preview->changes());
  } catch (...) {
    cancel_gesture();
    throw;
  }
}

std::string Workbench::undo_label() const {
  return unkept_driving_ ? "Driving" : document_.undo_label();
}

void Workbench::undo() {
  end_gesture();
  if (!can_undo()) return;
  go_to(std::exchange(unkept_driving_, nullptr) ? driving_step_ : document_.undo());
  scene_changed();
}

void Workbench::redo() {
  end_gesture();
  if (!document_.can_redo()) return;
  unkept_driving_.reset();
  go_to(document_.redo());
  scene_changed();
}

void Workbench::begin_gesture() {
  end_gesture();
  document_.begin_gesture();
  driving_before_gesture_ = unkept_driving_;
}

void Workbench::end_gesture() {
  if (!document_.in_gesture()) return;
  commit_preview();
  if (const auto pull = std::exchange(pull_, std::nullopt)) {
    if (game_) game_->pull({}, {});
    if (!game_) script_velocity("Drag", pull->name, pull->own_velocity, pull->own_chase);
  }
  if (const auto steering = std::exchange(steering_, std::nullopt)) {
    script_velocity("Steer", steering->name, {0, 0});
  }
  driving_before_gesture_.reset();
  document_.end_gesture();
  timeline_.set_scene(running_scene());
  changed();
}

void Workbench::cancel_gesture() {
  preview_.reset();
  if (std::exchange(pull_, std::nullopt) && game_) game_->pull({}, {});
  steering_.reset();
  if (document_.in_gesture()) unkept_driving_ = std::exchange(driving_before_gesture_, nullptr);
  document_.cancel_gesture();
  scene_changed();
}

}  // namespace shove::editor
