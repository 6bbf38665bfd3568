#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <shove/geometry.hpp>

#include "ui/parts.hpp"

namespace shove::editor {

/// The sizes that the splitters set, in points.
struct Layout {
  static constexpr float least = 70;
  static constexpr float most_zoom = 300;

  float left = 264;
  float right = 400;
  float body_list = 400;
  float study = 410;
  float intervals = 132;
  float timeline = 150;
  float zoom = 100;  ///< The size of the whole interface, in per cent.
};

/// Where each panel is, and which are in front.
class Panes {
 public:
  Panes(Services& services, const Parts& parts);

  /// Brings the panel with this id to the front of its pane.
  void show(std::string_view id);
  [[nodiscard]] bool shows(std::string_view id) const;
  /// To a pane that has tabs, or to a window of its own.
  void move(std::string_view id, Pane to);
  void reset();
  /// Those that it has now.
  [[nodiscard]] std::vector<const Panel*> panels_in(Pane pane) const;
  /// The pane's one panel, or its tabs and the one in front, into the present window.
  void draw(Pane pane);
  /// After the panes that take tabs: the panels that float, and a tab that is being dragged.
  void draw_floating();

  /// Whether tabs can be moved there.
  [[nodiscard]] static bool takes_tabs(Pane pane);

  Layout layout;
  std::map<std::string, Pane, std::less<>> places;  ///< Of each panel that has a tab, by id.

 private:
  [[nodiscard]] const Panel* front_of(const std::vector<const Panel*>& panels) const;
  void draw_tabs(const std::vector<const Panel*>& panels);
  void draw_window(const Panel& panel);
  void drag_tab();

  Services& services_;
  const Parts& parts_;
  std::vector<std::string> shown_;  ///< The latest is last.
  std::map<Pane, Aabb> areas_;      ///< In this frame, of those that take tabs.
  const Panel* dragged_ = nullptr;
  std::map<std::string, Vec2> drops_;  ///< Where windows are to appear.
};

}  // namespace shove::editor
