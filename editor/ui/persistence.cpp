#include "ui/persistence.hpp"

#include <tuple>
#include <utility>

#include <shove/error.hpp>

namespace shove::editor {
namespace {

constexpr double period_seconds = 1;
/// Rounds are spaced so that they take at most this part of the time.
constexpr double most_of_the_time = 0.02;

void restore(bool& choice, float value) { choice = value != 0; }
void restore(float& points, float value) { points = std::clamp(value, Layout::least, 8192.0F); }
void restore(Pane& place, float value) {
  const auto pane = static_cast<Pane>(std::clamp(value, 0.0F, static_cast<float>(Pane::floating)));
  if (Panes::takes_tabs(pane)) place = pane;
}

}  // namespace

Persistence::Persistence(Workbench& bench, ActionQueue& actions, Dialog& dialog, Files& files,
                         Preferences& preferences, Parts& parts, Panes& panes, Snapping& snapping,
                         Toolbox& toolbox)
    : bench_(bench),
      actions_(actions),
      dialog_(dialog),
      files_(files),
      preferences_(preferences),
      choices_{{"left", &panes.layout.left},           {"right", &panes.layout.right},
               {"body_list", &panes.layout.body_list}, {"study", &panes.layout.study},
               {"strip", &panes.layout.intervals},     {"timeline", &panes.layout.timeline},
               {"snap_grid", &snapping.grid},          {"snap_angle", &snapping.angle},
               {"snap_touch", &snapping.touch},        {"keep_driving", &bench.keep_driving},
               {"zoom", &panes.layout.zoom},           {"keep_tool", &toolbox.keeps_tool}} {
  for (auto& [id, place] : panes.places) choices_.emplace(id + "-pane", &place);
  for (Overlay& overlay : parts.overlays) {
    // Two switches have other names in users' files than their commands have.
    const std::string id = overlay.id;
    if (!id.empty())
      choices_.emplace(id == "contact-points" ? "contacts"
                       : id == "map-images"   ? "map_images"
                                              : id,
                       &overlay.on);
  }
}

void Persistence::restore_from(const std::string& folder) {
  if (folder.empty()) return;
  preferences_file_ = folder + "/editor.json";
  preferences_ = written_ = load_preferences(preferences_file_);
  for (const auto& [name, choice] : choices_) {
    const auto found = preferences_.values.find(name);
    if (found != preferences_.values.end())
      std::visit([&](auto* value) { restore(*value, found->second); }, choice);
  }
  if (const std::string& path = origin_of(bench_.document()); !path.empty())
    preferences_.note_recent(path);
  recovery_.emplace(folder + "/recovery");
  files_.runs.keep_copies_in(folder + "/recovery");
  offer_orphan();
}

bool Persistence::update(double now) {
  if (now < due_) return false;
  const double start = seconds_now();
  const auto shown = [&] {
    return std::tuple(actions_.error, bench_.document().modified(), bench_.revision(),
                      files_.conflict);
  };
  const auto before = shown();
  watch_file();
  files_.suite.check_changed_files();
  remember();
  try {
    if (recovery_) recovery_->keep(bench_.document());
    files_.runs.update_copies(now);
    autosave_fails_ = false;
  } catch (const std::exception& failure) {
    if (!std::exchange(autosave_fails_, true))
      actions_.error = std::string("Autosave failed: ") + failure.what();
  }
  due_ = now + std::max(period_seconds, (seconds_now() - start) / most_of_the_time);
  return shown() != before;
}

void Persistence::keep_work() {
  remember();
  if (recovery_) recovery_->keep(bench_.document());
}

void Persistence::shut_down() {
  remember();
  if (recovery_) recovery_->forget();
  files_.runs.finish_copies();
}

void Persistence::recover() {
  if (!orphan) return;
  files_.open(recovery_->recover());
  dialog_.kind = DialogKind::none;
  orphan.reset();
  actions_.notice = recovery_->find_orphan()
                        ? "Recovered. It is not saved yet, and the File menu can recover more."
                        : "Recovered. It is not saved yet.";
}

void Persistence::discard_orphan() {
  recovery_->discard_orphan();
  dialog_.kind = DialogKind::none;
  offer_orphan();
}

bool Persistence::offer_orphan() {
  orphan = recovery_->find_orphan();
  if (orphan) dialog_.show(DialogKind::recover);
  return orphan.has_value();
}

void Persistence::remember() {
  if (preferences_file_.empty()) return;
  for (const auto& [name, choice] : choices_)
    preferences_.values[name] =
        std::visit([](auto* value) { return static_cast<float>(*value); }, choice);
  if (std::exchange(written_, preferences_) == preferences_) return;
  try {
    save_preferences(preferences_, preferences_file_);
  } catch (const Error& failure) {
    actions_.notice = std::string("The layout is not remembered: ") + failure.what();
  }
}

void Persistence::watch_file() {
  const Document& document = bench_.document();
  if (document.in_gesture() || dialog_.kind != DialogKind::none) return;
  const bool known = std::exchange(files_.conflict, document.changed_on_disk());
  if (!files_.conflict || known || document.modified() || bench_.has_unkept_driving()) return;
  try {
    bench_.reload();
    files_.conflict = false;
    actions_.notice = file_name(document) + " changed on disk, and was reloaded. Undo goes back.";
  } catch (const Error& failure) {
    actions_.error = failure.what();
  }
}

}  // namespace shove::editor
