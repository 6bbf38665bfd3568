#include "app/frames.hpp"

#include <utility>

#include <shove/scene/file.hpp>

#include "app/pixels.hpp"
#include "platform/host.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/persistence.hpp"
#include "ui/scenery.hpp"
#include "view/camera.hpp"
#include "view/fonts.hpp"
#include "workbench/transport.hpp"

namespace shove::editor {
namespace {

/// The most of a frame that stepping, seeking and looking ahead may take.
constexpr double work_seconds = 0.012;

}  // namespace

void Frames::attend() {
  if (!wanted() && editor_.attend_to_game()) input_.owe_frames();
  if (editor_.get<Persistence>().update(seconds_now())) input_.owe_frames();
}

void Frames::make(int width, int height, float scale) {
  const double now = seconds_now();
  const double seconds = now - std::exchange(last_start_, now);
  const bool playing = editor_.get<Transport>().direction() != 0;
  const bool was_busy = editor_.busy();
  input_.deliver(editor_);
  editor_.update(playing ? seconds : 0, Deadline(work_seconds));
  if (was_busy) input_.owe_frames();
  if (width == 0 || height == 0) return;
  renderer_.set_scale(scale);
  renderer_.draw(width, height, seconds);
  editor_.get<ActionQueue>().attempt([&] { export_view(height); });
  editor_.get<ActionQueue>().attempt([&] { filming_.take_frame(height); });
  if (lacks_glyphs()) input_.owe_frames();
}

/// Meets Scenery::picture_path from the frame just drawn, once no dialog covers it.
void Frames::export_view(int window_height) {
  if (editor_.get<Scenery>().picture_path.empty() || editor_.get<Dialog>().was_drawn) return;
  const Aabb& view = editor_.get<Camera>().screen;
  const glm::ivec2 size(size_of(view));
  const std::string path = std::exchange(editor_.get<Scenery>().picture_path, {});
  scene::write_file(path, read_png(static_cast<int>(view.min.x),
                                   window_height - static_cast<int>(view.max.y), size.x, size.y));
  editor_.get<ActionQueue>().notice = platform::hand_over(path) + ".";
}

}  // namespace shove::editor
