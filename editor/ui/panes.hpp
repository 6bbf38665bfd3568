#pragma once

#include <map>
#include <string_view>

#include "ui/parts.hpp"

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

/// Which panel each pane shows.
class Panes {
 public:
  Panes(Services& services, const Parts& parts) : services_(services), parts_(parts) {}

  /// Brings the panel with this id to the front of its pane.
  void show(std::string_view id);
  [[nodiscard]] bool shows(std::string_view id) const;
  /// The pane's one panel, or its tabs and the one in front, into the present window.
  void draw(Pane pane);

  Layout layout;

 private:
  Services& services_;
  const Parts& parts_;
  std::map<Pane, const Panel*> chosen_;  ///< A pane that is missing shows its first.
};

}  // namespace shove::editor
