#pragma once

#include <algorithm>
#include <string_view>

#include "ui/parts.hpp"

namespace shove::editor {

/// What is drawn in the view besides the bodies.
class Overlays {
 public:
  Overlays(Services& services, const Parts& parts) : services_(services), parts_(parts) {}

  [[nodiscard]] bool is_on(std::string_view id) const {
    return std::ranges::find(parts_.overlays, id, &Overlay::id)->on;
  }
  void draw(const Canvas& canvas, Layer layer) const {
    for (const Overlay& overlay : parts_.overlays) {
      if (overlay.on && overlay.draw && overlay.layer == layer) overlay.draw(services_, canvas);
    }
  }

 private:
  Services& services_;
  const Parts& parts_;
};

}  // namespace shove::editor
