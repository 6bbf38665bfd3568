#include "ui/editor.hpp"

#include <exception>
#include <utility>

#include "ui/commands.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

/// A press that wanders less than this many points is a click.
constexpr float click_slop = 3;

std::unique_ptr<Tool> make_tool(ToolKind kind) {
  if (kind == ToolKind::select) return make_select_tool();
  if (kind == ToolKind::wall) return make_wall_tool();
  if (kind == ToolKind::polygon) return make_polygon_tool();
  if (kind == ToolKind::ruler) return make_ruler_tool();
  if (kind == ToolKind::probe) return make_probe_tool();
  return make_shape_tool(kind);
}

}  // namespace

Editor::Editor(Document document) { open(std::move(document)); }

void Editor::update(double seconds, Deadline deadline) {
  // Commands may need the grid, which only the first frame sets.
  while (drawn_ && !deferred_.empty()) {
    for (const auto& action : std::exchange(deferred_, {})) attempt(action);
  }
  attempt([&] { bench.steer(steering); });
  attempt([&] { bench.update(seconds, deadline); });
  // Driving changes the scene in every step, and would only restart the check.
  const bool driving = bench.direction() != 0 && bench.document().in_gesture();
  if (!driving) attempt([&] { live.update(bench.running_scene()); });
  attempt([&] { suite.update(); });
  if (dialog.kind != DialogKind::shrinking) shrinking.cancel();
  attempt([&] { shrinking.poll(); });
  hovered = std::exchange(next_hovered, {});
}

bool Editor::busy() const {
  return bench.busy() || !deferred_.empty() || testing() || !picture_path.empty();
}

Vec2 Editor::snap_point(Vec2 point) const {
  return snaps.grid ? snapped(point, grid_spacing(camera)) : tidied(point, grain());
}

void Editor::press_keys(const std::string& shortcut) {
  if (dialog.kind != DialogKind::none) {
    if (shortcut == "Escape") dialog.kind = DialogKind::none;
    if (shortcut == "Enter") confirm_dialog(*this);
    return;
  }
  if (ImGui::GetIO().WantTextInput) return;
  if (!dialog_was_drawn && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    closes_menus_ |= command_with_shortcut(shortcut) != nullptr;
    if (shortcut == "Escape") return;
  }
  if (!in_stroke() && tool_->takes(shortcut)) {
    defer([this, shortcut] {
      if (tool_->takes(shortcut)) tool_->key(*this, shortcut);
    });
  } else if (const Command* command = command_with_shortcut(shortcut)) {
    run(*this, *command);
  }
}

std::string Editor::title() const {
  std::string title = file_name(bench.document());
  if (bench.document().modified()) title += " *";
  const bool still = bench.direction() == 0 && !bench.seeking();
  title += still ? " - step " + std::to_string(bench.step()) : " - playing";
  if (bench.moment()) title += std::string(", ") + name_of(bench.moment()->phase);
  return title + " - Shove";
}

void Editor::defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }

void Editor::open(Document document) {
  cancel_stroke();
  bench.open(std::move(document));
  tool_ = make_tool(tool_kind_);
  house.conflict = false;
  backdrop.reset();
  if (const std::string& path = origin_of(bench.document()); !path.empty()) {
    house.preferences.note_recent(path);
    dialog.folder.clear();
  }
  framing = Framing::all;
  panels.timeline_zoom.reset();
  error.clear();
  notice = bench.scene().description;
}

void Editor::choose(const std::string& name, bool toggle) {
  Selection selection = toggle ? bench.selection() : Selection{};
  selection.toggle(name);
  bench.select(std::move(selection));
  if (panels.side_tab == PanelState::settings_tab) panels.side_tab = PanelState::body_tab;
}

void Editor::choose_later(const std::string& name) {
  const bool toggle = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  defer([this, name, toggle] { choose(name, toggle); });
}

void Editor::use_tool(ToolKind kind) {
  cancel_stroke();
  tool_kind_ = kind;
  tool_ = make_tool(kind);
  if (kind == ToolKind::probe) panels.study_tab = PanelState::probe_tab;
}

void Editor::begin_stroke(const Pointer& pointer) {
  notice.clear();
  stroke_ = {pointer};
  bench.begin_gesture();
  tool_->press(*this, pointer);
}

bool Editor::stroke_lags(const Pointer& pointer) const {
  if (!stroke_) return false;
  if (!stroke_->moved) return length(pointer.pixel - stroke_->last.pixel) >= px(click_slop);
  return pointer.world != stroke_->last.world || pointer.shift != stroke_->last.shift;
}

void Editor::continue_stroke(const Pointer& pointer) {
  if (!stroke_lags(pointer)) return;
  stroke_ = {pointer, true};
  tool_->drag(*this, pointer);
}

void Editor::end_stroke(const Pointer& pointer) {
  if (!stroke_) return;
  attempt([&] { continue_stroke(pointer); });
  attempt([&] { tool_->release(*this, pointer); });
  tool_->forget_stroke();
  stroke_.reset();
  bench.end_gesture();
}

void Editor::cancel_stroke() {
  if (!stroke_) return;
  stroke_.reset();
  tool_->forget_stroke();
  bench.cancel_gesture();
}

void Editor::back_out() {
  if (in_stroke()) {
    cancel_stroke();
  } else if (!error.empty()) {
    error.clear();
  } else if (tool_kind_ != ToolKind::select) {
    use_tool(ToolKind::select);
  } else if (bench.moment() || bench.seeking()) {
    bench.go_to(bench.timeline().step());
  } else {
    bench.select({});
  }
}

void Editor::attempt(const std::function<void()>& action) {
  try {
    const ScenePtr before = bench.document().scene();
    action();
    // An edit that works shows that the user has moved on.
    if (bench.document().scene() != before) error.clear();
  } catch (const std::exception& failure) {
    (dialog.kind == DialogKind::none ? error : dialog.error) = failure.what();
  }
}

}  // namespace shove::editor
