#pragma once

#include <memory>
#include <vector>

#include "storage/backdrop.hpp"
#include "view/camera.hpp"

namespace shove::editor {

/// Draws a map's pictures, which it uploads once. The GL context must stay current.
class BackdropRenderer {
 public:
  /// Throws Error if a shader does not compile.
  BackdropRenderer();
  BackdropRenderer(const BackdropRenderer&) = delete;
  BackdropRenderer& operator=(const BackdropRenderer&) = delete;
  ~BackdropRenderer();

  /// A null backdrop draws nothing, and frees the last one.
  void draw(const std::shared_ptr<const Backdrop>& backdrop, const Camera& camera, Vec2 display);

 private:
  void hold(std::shared_ptr<const Backdrop> backdrop);

  std::shared_ptr<const Backdrop> held_;
  std::vector<unsigned> textures_;
  unsigned program_;
  unsigned vertex_array_ = 0;
  unsigned picture_buffer_ = 0;
};

}  // namespace shove::editor
