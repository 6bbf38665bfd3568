#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "document/placing.hpp"
#include "panels/panel_state.hpp"
#include "storage/backdrop.hpp"
#include "testing/live_check.hpp"
#include "testing/suite.hpp"
#include "tools/tool.hpp"
#include "ui/dialogs.hpp"
#include "ui/housekeeper.hpp"
#include "view/body_batch.hpp"
#include "view/overlays.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

enum class Framing { none, all, selection };

/// The whole interface, with no window and no GL.
///
/// Panels only read the workbench while they draw, and change it through defer(). So the frame
/// that they share stays valid, and an error cannot unwind through ImGui.
struct Editor {
  explicit Editor(Document document);

  /// Runs what was deferred, then lets time pass.
  void update(double seconds, Deadline deadline = {});
  /// Between ImGui::NewFrame and ImGui::Render.
  void draw();
  /// Runs the command with this shortcut, such as "Ctrl+Z", unless a field or dialog has the keys.
  /// Any shortcut closes an open menu, and Escape then does nothing else.
  void press_keys(const std::string& shortcut);
  /// For Escape: leaves the innermost of a stroke, an error, a tool, a step and the selection.
  void back_out();
  /// True while more frames are needed without input.
  [[nodiscard]] bool busy() const;
  /// True while a check, a suite or a shrink runs on its thread.
  [[nodiscard]] bool testing() const { return live.busy() || suite.busy() || shrinking.running(); }
  [[nodiscard]] std::string title() const;

  /// Runs the action between frames. If it throws, the message is shown in the window.
  void defer(std::function<void()> action);

  void open(Document document);
  /// Selects the body alone, or toggles it in the selection.
  void choose(const std::string& name, bool toggle);
  /// For a click in a panel: defers choose(), toggling if Shift or Ctrl is held.
  void choose_later(const std::string& name);

  void use_tool(ToolKind kind);
  [[nodiscard]] ToolKind tool_kind() const { return tool_kind_; }
  [[nodiscard]] Tool& tool() { return *tool_; }
  void begin_stroke(const Pointer& pointer);
  /// True if the pointer has changed enough for continue_stroke() to act.
  [[nodiscard]] bool stroke_lags(const Pointer& pointer) const;
  void continue_stroke(const Pointer& pointer);
  void end_stroke(const Pointer& pointer);
  void cancel_stroke();
  [[nodiscard]] bool in_stroke() const { return stroke_.has_value(); }

  /// A pixel, and the grid's spacing, in the world.
  [[nodiscard]] float grain() const { return std::max(1 / camera.scale, min_size); }
  [[nodiscard]] float grid_step() const { return static_cast<float>(grid_spacing(camera)); }
  /// On the grid if that snap is on, and otherwise rounded to about a pixel.
  [[nodiscard]] Vec2 snap_point(Vec2 point) const;
  [[nodiscard]] float angle_step(const Pointer& pointer) const {
    return pointer.shift || snaps.angle ? snap_degrees : 0.5F;
  }
  [[nodiscard]] float snap_angle(float degrees, const Pointer& pointer) const {
    return snapped(degrees, angle_step(pointer));
  }

  Workbench bench;
  Housekeeper house;
  LiveCheck live;
  Suite suite;
  Job shrinking;
  Snaps snaps;
  Vec2 steering{0, 0};       ///< The way that the held keys point.
  std::string picture_path;  ///< A request that the window meets: write the viewport here as a PNG.
  Camera camera;
  Framing framing = Framing::all;  ///< A request that the viewport meets once it knows its size.
  Overlays overlays;
  PanelState panels;
  Dialog dialog;
  BodyId hovered;       ///< In any view, during the last frame.
  BodyId next_hovered;  ///< Views report here.
  std::string error;    ///< Stays over the viewport until dismissed.
  std::string notice;   ///< Stays in the status bar until the next command.
  bool dialog_was_drawn = false;
  bool wants_to_quit = false;

  BodyBatch batch;
  std::shared_ptr<const Backdrop> backdrop;  ///< Null unless a map is open.
  /// Set by the renderer: they draw `backdrop` and `batch`, with the given data.
  ImDrawCallback draw_backdrop = nullptr;
  ImDrawCallback draw_batch = nullptr;
  void* renderer = nullptr;

 private:
  struct Stroke {
    Pointer last;
    bool moved = false;
  };

  void attempt(const std::function<void()>& action);

  std::vector<std::function<void()>> deferred_;
  ToolKind tool_kind_ = ToolKind::select;
  std::unique_ptr<Tool> tool_ = make_select_tool();
  std::optional<Stroke> stroke_;
  bool closes_menus_ = false;
  bool drawn_ = false;
};

}  // namespace shove::editor
