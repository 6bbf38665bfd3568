#include "shell/editor.hpp"

#include <utility>

#include "part_table.hpp"
#include "shell/dialogs.hpp"
#include "testing/live_check.hpp"
#include "testing/live_sweep.hpp"
#include "testing/suite.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/picking.hpp"
#include "ui/scenery.hpp"
#include "ui/toolbox.hpp"
#include "ui/watch.hpp"
#include "workbench/live_reach.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {

Editor::Editor(Document document) {
  services_.offer_as<Transport>(get<Workbench>());
  services_.offer_as<Viewer>(get<Workbench>());
  add_all(get<Parts>());
  get<Files>().open(std::move(document));
  opening_ = get<Workbench>().openings();
}

void Editor::update(double seconds, Deadline deadline) {
  auto& actions = get<ActionQueue>();
  auto& bench = get<Workbench>();
  auto& dialog = get<Dialog>();
  // Commands may need the grid, which only the first frame sets.
  if (drawn_) actions.run_deferred();
  get<Toolbox>().put_down_if_done();
  attend_to_game();
  actions.attempt([&] { bench.steer(steering_); });
  actions.attempt([&] { bench.update(seconds, deadline); });
  actions.attempt([&] { get<OtherRun>().update(deadline); });
  // Driving changes the scene in every step, and would only restart the check.
  const bool driving = bench.direction() != 0 && bench.document().in_gesture();
  if (!driving) actions.attempt([&] { get<LiveCheck>().update(bench.running_scene()); });
  if (std::exchange(opening_, bench.openings()) != bench.openings()) {
    get<LiveSweep>().forget();
    get<Picking>().expectation.reset();
  }
  if (!bench.document().in_gesture())
    actions.attempt([&] { get<LiveSweep>().update(bench.running_scene()); });
  actions.attempt([&] { get<LiveReach>().update(); });
  actions.attempt([&] { get<Suite>().update(); });
  if (dialog.kind != DialogKind::shrinking) dialog.job.cancel();
  actions.attempt([&] { dialog.job.poll(); });
  get<Picking>().hovered = std::exchange(get<Picking>().next_hovered, {});
}

bool Editor::attend_to_game() {
  bool news = true;
  get<ActionQueue>().attempt([&] { news = get<Watch>().update(); });
  return news;
}

bool Editor::busy() {
  return get<Workbench>().busy() || get<ActionQueue>().pending() || testing() ||
         !get<Scenery>().picture_path.empty() || get<Scenery>().animation;
}

bool Editor::testing() {
  return get<LiveCheck>().busy() || get<Suite>().busy() || get<OtherRun>().busy() ||
         get<LiveSweep>().busy() || get<LiveReach>().busy() || get<Dialog>().job.running();
}

void Editor::press_keys(const std::string& shortcut) {
  auto& dialog = get<Dialog>();
  if (dialog.kind != DialogKind::none) {
    if (shortcut == "Escape") dialog.kind = DialogKind::none;
    if (shortcut == "Enter" && !ImGui::GetIO().WantTextInput) confirm_dialog(get<DialogWindow>());
    return;
  }
  const Command* command = get<Commands>().with_shortcut(shortcut);
  if (ImGui::GetIO().WantTextInput) {
    if (command && menu_of(*command) == "File") run_after_typing(command->id);
    return;
  }
  if (!dialog.was_drawn && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    closes_menus_ |= command != nullptr;
    if (shortcut == "Escape") return;
  }
  if (!get<Toolbox>().offer_keys(shortcut) && command) get<Commands>().run(command->id);
}

void Editor::run_after_typing(const std::string& id) {
  if (!ImGui::GetIO().WantTextInput) return get<Commands>().run(id);
  // A field hands its text over in the first frame in which it is no longer active.
  ImGui::ClearActiveID();
  get<ActionQueue>().error.clear();
  after_typing_ = id;
}

void Editor::run_waiting_command() {
  if (after_typing_.empty()) return;
  get<ActionQueue>().defer([this, id = std::exchange(after_typing_, {})] {
    if (get<ActionQueue>().error.empty()) get<Commands>().run(id);
  });
}

std::string Editor::title() {
  const auto& bench = get<Workbench>();
  std::string title = file_name(bench.document());
  if (bench.document().modified()) title += " *";
  const bool still = bench.direction() == 0 && !bench.seeking();
  title += still                  ? " - step " + std::to_string(bench.step())
           : bench.follows_game() ? " - live"
                                  : " - playing";
  if (get<Watch>().holds_game()) title += ", paused";
  if (bench.moment()) title += std::string(", ") + name_of(bench.moment()->phase);
  return title + " - Shove";
}

}  // namespace shove::editor
