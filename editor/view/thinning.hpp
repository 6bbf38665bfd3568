#pragma once

#include <cstddef>
#include <vector>

#include "view/camera.hpp"
#include "workbench/frame.hpp"

namespace shove::editor {

/// An arrow, a dot or a label that wants a place in the view.
struct Claim {
  std::size_t item = 0;  ///< The caller's own index.
  Vec2 at{0, 0};
  float importance = 0;
  bool of_selection = false;
};

/// How many marks of one kind the view can bear.
struct Crowding {
  std::size_t most = 0;
  float spacing = 0;  ///< In points.
};

/// Up to `most` claims all stay. Of more, the most important stay, one to a square of `spacing`,
/// and none that lies on the selection. A small selection keeps all of its own.
void thin_out(std::vector<Claim>& claims, Crowding crowding, const Frame& frame,
              const Camera& camera);

}  // namespace shove::editor
