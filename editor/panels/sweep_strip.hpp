#pragma once

#include <string>

#include "testing/live_sweep.hpp"
#include "ui/action_queue.hpp"
#include "ui/panes.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// What starting and showing a sweep need.
struct SweepStrip {
  Workbench& bench;
  ActionQueue& actions;
  Panes& panes;
  LiveSweep& sweep;
  std::string low{};  ///< As typed so far.
  std::string high{};
};

/// A right-click on the last item asks for a range of that number, and sweeps it.
void offer_sweep(SweepStrip& strip, const std::string& body, const std::string& field, float value);
/// Where the test passes. A click gives the scene that value. Draws nothing without a sweep.
void draw_sweep(SweepStrip& strip);

}  // namespace shove::editor
