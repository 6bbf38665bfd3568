#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "ui/action_queue.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "ui/tool.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// The tool in hand, and its stroke. At first it is the table's first.
class Toolbox {
 public:
  Toolbox(Services& services, const Parts& parts, Workbench& bench, ActionQueue& actions,
          Panes& panes);

  void use(std::string_view id);
  /// Takes the same kind afresh, with nothing half done.
  void renew();
  [[nodiscard]] bool holds(std::string_view id) const { return kind_->id == id; }
  [[nodiscard]] Tool& tool() { return *tool_; }
  /// Defers the tool's own use of a shortcut. False if it has none.
  bool offer_keys(const std::string& shortcut);

  void begin_stroke(const Pointer& pointer);
  /// True if the pointer has changed enough for continue_stroke() to act.
  [[nodiscard]] bool stroke_lags(const Pointer& pointer) const;
  void continue_stroke(const Pointer& pointer);
  void end_stroke(const Pointer& pointer);
  void cancel_stroke();
  [[nodiscard]] bool in_stroke() const { return stroke_.has_value(); }
  /// For when what it works on may have gone.
  void put_down_if_done();

  bool keeps_tool = false;  ///< One that adds a body stays in hand.

 private:
  struct Stroke {
    Pointer last;
    bool moved = false;
  };

  Services& services_;
  const Parts& parts_;
  Workbench& bench_;
  ActionQueue& actions_;
  Panes& panes_;
  const ToolKind* kind_;
  std::unique_ptr<Tool> tool_;
  std::optional<Stroke> stroke_;
};

}  // namespace shove::editor
