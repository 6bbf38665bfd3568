#include "document/document.hpp"

#include <utility>

#include <shove/scene/file.hpp>
#include <shove/scene/notes.hpp>
#include <shove/scene/tracks.hpp>

#include "document/file_stamp.hpp"
#include "document/losses.hpp"

namespace shove::editor {
namespace {

std::size_t bytes(const scene::Scene& scene) {
  return sizeof scene + scene.bodies.size() * sizeof(scene::Body) +
         scene.script.size() * sizeof(scene::ScriptEntry) +
         scene.expect.size() * sizeof(scene::Expectation) + scene.state.size() +
         scene.editor.size();
}

}  // namespace

Document::Document(scene::Scene scene, std::string path, std::size_t budget)
    : path_(std::move(path)), stamp_(stamp_of(path_)), budget_(budget) {
  scene::validate(scene);
  (void)scene::parse_notes(scene.editor, path_.empty() ? "the scene" : path_);
  saved_ = std::make_shared<const scene::Scene>(std::move(scene));
  versions_.push_back({saved_, {}, 0});
  of_recording_ = !saved_->hashes.empty();
}

Document::Document(ScenePtr run, std::string title)
    : saved_(std::move(run)), title_(std::move(title)), of_recording_(true) {
  versions_.push_back({saved_, {}, 0});
}

Document::Document(scene::Scene scene, MapSource map) : Document(std::move(scene)) {
  versions_.front().map = std::make_shared<const MapSource>(std::move(map));
}

void Document::exchange_map(MapSource next) {
  end_gesture();
  scene::Scene edited = *scene();
  editor::exchange_map(edited, *map(), next);
  scene::validate(edited);
  // Looking through a map's layers is no work to be saved: the map still has it all.
  const bool only_the_map = !modified() && path_.empty();
  push({edited == *scene() ? scene() : std::make_shared<const scene::Scene>(std::move(edited)),
        "Import", 0, std::make_shared<const MapSource>(std::move(next))});
  if (only_the_map) saved_ = scene();
}

const ScenePtr& Document::scene() const {
  return draft_.scene ? draft_.scene : versions_[current_].scene;
}

void Document::save(const std::string& path) {
  scene::save(*scene(), path);
  end_gesture();
  path_ = path;
  if (is_excerpt()) {
    for (Version& version : versions_) version.excerpt = false;
  }
  saved_ = scene();
  of_recording_ = !saved_->hashes.empty();
  stamp_ = stamp_of(path_);
}

bool Document::changed_on_disk() const { return !path_.empty() && stamp_of(path_) != stamp_; }

void Document::reload(int step) {
  std::string stamp = stamp_of(path_);
  auto loaded = std::make_shared<const scene::Scene>(scene::load(path_));
  (void)scene::parse_notes(loaded->editor, path_);
  end_gesture();
  if (*loaded != *scene()) push({std::move(loaded), "Reload", step});
  versions_[current_].excerpt = false;
  saved_ = scene();
  of_recording_ = !saved_->hashes.empty();
  stamp_ = std::move(stamp);
}

void Document::overrule_disk() {
  stamp_ = stamp_of(path_);
  mark_unsaved();
}

void Document::commit(scene::Scene next, std::string label, int step) {
  // A recording stays one while only its notes change.
  std::string notes = std::exchange(next.editor, scene()->editor);
  if (next != *scene()) {
    forget_outcome(next);
  } else if (notes == next.editor) {
    return;
  }
  next.editor = std::move(notes);
  scene::validate(next);
  auto edited = std::make_shared<const scene::Scene>(std::move(next));
  if (!in_gesture_) {
    push({std::move(edited), std::move(label), step});
  } else if (draft_.scene) {
    draft_.scene = std::move(edited);
  } else {
    draft_ = {std::move(edited), std::move(label), step};
  }
}

void Document::begin_gesture() {
  end_gesture();
  in_gesture_ = true;
  lost_.clear();
}

void Document::end_gesture() {
  Version draft = std::exchange(draft_, {});
  in_gesture_ = false;
  if (draft.scene && *draft.scene != *scene()) push(std::move(draft));
}

void Document::cancel_gesture() {
  draft_ = {};
  in_gesture_ = false;
}

std::string Document::undo_label() const { return can_undo() ? versions_[current_].label : ""; }

std::string Document::redo_label() const { return can_redo() ? versions_[current_ + 1].label : ""; }

int Document::undo() {
  cancel_gesture();
  lost_.clear();
  return versions_[current_--].step;
}

int Document::redo() {
  cancel_gesture();
  lost_.clear();
  return versions_[++current_].step;
}

void Document::push(Version version) {
  if (!version.map) version.map = versions_[current_].map;
  version.excerpt = is_excerpt();
  lost_ = lost_with_bodies(*versions_[current_].scene, *version.scene);
  versions_.resize(current_ + 1);
  versions_.push_back(std::move(version));
  std::size_t total = 0;
  for (const Version& kept : versions_) total += bytes(*kept.scene);
  // The latest edit can always be undone, whatever its size.
  while (total > budget_ && versions_.size() > 2) {
    total -= bytes(*versions_.front().scene);
    versions_.erase(versions_.begin());
  }
  current_ = versions_.size() - 1;
}

const std::string& origin_of(const Document& document) {
  return document.path().empty() && document.map() ? document.map()->path : document.path();
}

std::string file_name(const Document& document) {
  const std::filesystem::path file = origin_of(document);
  if (!file.empty()) return file.filename().string();
  return document.title().empty() ? "Untitled" : document.title();
}

}  // namespace shove::editor
