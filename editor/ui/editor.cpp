#include "ui/editor.hpp"

#include <exception>
#include <utility>

#include "ui/commands.hpp"

namespace shove::editor {
namespace {

/// A press that wanders less than this many points is a click.
constexpr float click_slop = 3;

}  // namespace

Editor::Editor(Document document) { open(std::move(document)); }

void Editor::update(double seconds, Deadline deadline) {
  while (!deferred_.empty()) {
    for (const auto& action : std::exchange(deferred_, {})) attempt(action);
  }
  attempt([&] { bench.update(seconds, deadline); });
  hovered = std::exchange(next_hovered, {});
}

void Editor::press_keys(const std::string& shortcut) {
  if (dialog.kind != DialogKind::none) {
    if (shortcut == "Escape") dialog.kind = DialogKind::none;
    return;
  }
  const Command* command = command_with_shortcut(shortcut);
  if (command && !ImGui::GetIO().WantTextInput) run(*this, *command);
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
  framing = Framing::all;
  panels.timeline_zoom.reset();
  error.clear();
  notice = bench.scene().description;
}

void Editor::choose(const std::string& name, bool toggle) {
  Selection selection = toggle ? bench.selection() : Selection{};
  selection.toggle(name);
  bench.select(std::move(selection));
  panels.side_tab = PanelState::body_tab;
}

void Editor::choose_later(const std::string& name) {
  const bool toggle = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
  defer([this, name, toggle] { choose(name, toggle); });
}

void Editor::use_tool(ToolKind kind) {
  cancel_stroke();
  tool_kind_ = kind;
  tool_ = kind == ToolKind::select ? make_select_tool() : make_shape_tool(kind);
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
  tool_->cancel();
  stroke_.reset();
  bench.end_gesture();
}

void Editor::cancel_stroke() {
  if (!stroke_) return;
  stroke_.reset();
  tool_->cancel();
  bench.cancel_gesture();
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
