#include "ui/housekeeper.hpp"

#include <tuple>
#include <utility>

#include <shove/error.hpp>

#include "ui/editor.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

constexpr double period_seconds = 1;
/// Rounds are spaced so that they take at most this part of the time.
constexpr double most_of_the_time = 0.02;

/// Calls `visit` with the name and the variable of each remembered choice.
template <typename Visit>
void each_choice(Editor& editor, const Visit& visit) {
  Layout& layout = editor.panels.layout;
  visit("left", layout.left);
  visit("right", layout.right);
  visit("body_list", layout.body_list);
  visit("study", layout.study);
  visit("strip", layout.intervals);
  visit("timeline", layout.timeline);
  Overlays& overlays = editor.overlays;
  visit("mtvs", overlays.mtvs);
  visit("minkowski", overlays.minkowski);
  visit("contacts", overlays.contacts);
  visit("boxes", overlays.boxes);
  visit("velocities", overlays.velocities);
  visit("trails", overlays.trails);
  visit("labels", overlays.labels);
  visit("intervals", overlays.intervals);
  visit("grid", overlays.grid);
  visit("legend", overlays.legend);
  visit("traits", overlays.traits);
  visit("queries", overlays.queries);
  visit("map_images", overlays.map_images);
  visit("snap_grid", editor.snaps.grid);
  visit("snap_angle", editor.snaps.angle);
  visit("snap_touch", editor.snaps.touch);
  visit("keep_driving", editor.bench.keep_driving);
}

void restore(bool& choice, float value) { choice = value != 0; }
void restore(float& points, float value) { points = std::clamp(value, Layout::least, 8192.0F); }

}  // namespace

void Housekeeper::move_in(Editor& editor, const std::string& folder) {
  if (folder.empty()) return;
  preferences_file_ = folder + "/editor.json";
  preferences = written_ = load_preferences(preferences_file_);
  each_choice(editor, [&](const char* name, auto& choice) {
    const auto found = preferences.values.find(name);
    if (found != preferences.values.end()) restore(choice, found->second);
  });
  if (const std::string& path = origin_of(editor.bench.document()); !path.empty())
    preferences.note_recent(path);
  recovery_.emplace(folder + "/recovery");
  offer_orphan(editor);
}

bool Housekeeper::tend(Editor& editor, double now) {
  if (now < due_) return false;
  const double start = seconds_now();
  const auto shown = [&] {
    return std::tuple(editor.error, editor.bench.document().modified(), editor.bench.revision(),
                      conflict);
  };
  const auto before = shown();
  watch_file(editor);
  remember(editor);
  try {
    if (recovery_) recovery_->keep(editor.bench.document());
    autosave_fails_ = false;
  } catch (const std::exception& failure) {
    if (!std::exchange(autosave_fails_, true))
      editor.error = std::string("Autosave failed: ") + failure.what();
  }
  due_ = now + std::max(period_seconds, (seconds_now() - start) / most_of_the_time);
  return shown() != before;
}

void Housekeeper::move_out(Editor& editor) {
  remember(editor);
  if (recovery_) recovery_->forget();
}

void Housekeeper::recover(Editor& editor) {
  if (!orphan) return;
  editor.open(recovery_->recover());
  editor.dialog.kind = DialogKind::none;
  orphan.reset();
  editor.notice = "Recovered. It is not saved yet.";
}

void Housekeeper::discard_orphan(Editor& editor) {
  recovery_->discard_orphan();
  editor.dialog.kind = DialogKind::none;
  offer_orphan(editor);
}

void Housekeeper::offer_orphan(Editor& editor) {
  orphan = recovery_->find_orphan();
  if (orphan) show_dialog(editor, DialogKind::recover);
}

void Housekeeper::remember(Editor& editor) {
  if (preferences_file_.empty()) return;
  each_choice(editor, [&](const char* name, auto choice) {
    preferences.values[name] = static_cast<float>(choice);
  });
  if (std::exchange(written_, preferences) == preferences) return;
  try {
    save_preferences(preferences, preferences_file_);
  } catch (const Error& failure) {
    editor.notice = std::string("The layout is not remembered: ") + failure.what();
  }
}

void Housekeeper::watch_file(Editor& editor) {
  Workbench& bench = editor.bench;
  const Document& document = bench.document();
  if (document.in_gesture() || editor.dialog.kind != DialogKind::none) return;
  const bool known = std::exchange(conflict, document.changed_on_disk());
  if (!conflict || known || document.modified() || bench.has_take()) return;
  try {
    bench.reload();
    conflict = false;
    editor.notice = file_name(document) + " changed on disk, and was reloaded. Undo goes back.";
  } catch (const Error& failure) {
    editor.error = failure.what();
  }
}

}  // namespace shove::editor
