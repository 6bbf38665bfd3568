#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "document/map_source.hpp"
#include "storage/backdrop.hpp"
#include "view/body_batch.hpp"

namespace shove::editor {

enum class Framing { none, all, selection, box };

/// Steps that are on their way into a GIF.
struct Animation {
  std::string path;
  int first = 0;
  int last = 0;
};

/// What the viewport hands to the renderer, and what it is asked to do.
struct Scenery {
  Framing framing = Framing::all;  ///< The viewport meets it once it knows its size.
  std::string picture_path;        ///< The window writes the viewport here as a PNG.
  Aabb framed_box{};               ///< For Framing::box.
  /// While the window films it, the view has a caption and no handles.
  std::optional<Animation> animation;

  BodyBatch batch;
  std::shared_ptr<const Backdrop> backdrop;  ///< Null unless a map is open.
  std::vector<std::string> pictured_levels;  ///< MapOptions::levels, as `backdrop` shows them.
  std::optional<std::size_t> map_object;     ///< The one that is chosen in the Map tab.
  bool over_pictures = false;                ///< The backdrop is drawn in this frame.
  /// Set by the renderer: they draw `backdrop` and `batch`, with the given data.
  ImDrawCallback draw_backdrop = nullptr;
  ImDrawCallback draw_batch = nullptr;
  void* renderer = nullptr;

  void frame(const Aabb& box) {
    framing = Framing::box;
    framed_box = box;
  }
  [[nodiscard]] bool has_pictures() const { return backdrop && backdrop->box; }
  /// Null for none. An undo may have taken it away.
  [[nodiscard]] const scene::MapObject* studied_object(const MapSource& map) const {
    return map_object && *map_object < map.objects.size() ? &map.objects[*map_object] : nullptr;
  }
  /// Has the renderer run one of its callbacks at this place in the list.
  void hand_over(ImDrawList& list, ImDrawCallback draw) const {
    if (!draw) return;
    list.AddCallback(draw, renderer);
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
  }
};

}  // namespace shove::editor
