#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shove/contact.hpp>

#include "timeline/run_log.hpp"
#include "workbench/probe.hpp"

namespace shove::editor {

/// The sizes that the splitters set, in points.
struct Layout {
  static constexpr float least = 70;

  float left = 264;
  float right = 400;
  float body_list = 400;
  float study = 410;
  float intervals = 132;
  float timeline = 150;
};

/// A table's rows, filtered and sorted, and what they were made from.
template <typename Row>
struct TableRows {
  std::string filter;
  bool selected_only = false;
  std::vector<Row> rows;
  std::uint64_t revision = 0;
  double made_at = 0;
  int scrolled_to_step = 0;
  std::size_t names_seen = 0;  ///< The size of RunLog::names() when it was last drawn.
};

struct ContactRow {
  BodyId a;
  BodyId b;
  float found = 0;  ///< The MTV's length before solving.
  float left = 0;

  auto operator<=>(const ContactRow&) const = default;
};

/// A range of steps.
struct StepRange {
  double first = 0;
  double span = 1;
};

/// What the panels remember between frames.
struct PanelState {
  enum SideTab { body_tab, traits_tab, pair_tab, settings_tab };
  enum StudyTab { minkowski_tab, expect_tab, suite_tab, script_tab, probe_tab, map_tab };
  enum DebugTab { step_tab, why_tab, contacts_tab, events_tab, breakpoints_tab };

  Layout layout;
  int side_tab = body_tab;
  int study_tab = minkowski_tab;
  int debug_tab = step_tab;
  std::string body_filter;
  BodyId listed_selection;  ///< The body that the list last scrolled to.
  bool box_frame = true;
  bool script_settings = false;
  std::optional<StepRange> timeline_zoom;
  StepRange timeline_range;
  std::optional<int> held_script_step;  ///< The key that is being dragged on the timeline.
  bool script_key_hovered = false;
  int script_scrolled_to = 0;
  Probe probe;
  TableRows<ContactRow> contacts;
  TableRows<LoggedEvent> events;
};

}  // namespace shove::editor
