#pragma once

#include <string>
#include <vector>

#include "storage/shared_bug.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "view/camera.hpp"
#include "workbench/live_reach.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {

/// What is on the screen, to be shown to someone else.
struct Sharing {
  Viewer& bench;
  Panes& panes;
  Scenery& scenery;
  const Camera& camera;
  LiveReach& reach;

  [[nodiscard]] Viewpoint viewpoint() const;
  /// With the scene as it is now, saved or not.
  [[nodiscard]] SharedBug bug() const;
  void go_to(const Viewpoint& viewpoint);
};

}  // namespace shove::editor
