#include "app/filming.hpp"

#include <cmath>

#include <shove/scene/file.hpp>

#include "app/pixels.hpp"
#include "debug/text.hpp"
#include "platform/host.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/scenery.hpp"
#include "view/camera.hpp"
#include "view/fonts.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

constexpr float frames_per_second = 30;
/// A longer stretch gets fewer frames in each second.
constexpr int most_frames = 900;
/// Viewers slow down a frame that is shorter.
constexpr long least_hundredths = 2;
constexpr long last_frame_hundredths = 150;

}  // namespace

void Filming::take_frame(int window_height) {
  std::optional<Animation>& animation = editor_.get<Scenery>().animation;
  if (!animation) return gif_.reset();
  try {
    advance(window_height);
  } catch (const Error&) {
    animation.reset();
    gif_.reset();
    throw;
  }
}

void Filming::advance(int window_height) {
  const Animation animation = *editor_.get<Scenery>().animation;
  Viewer& bench = editor_.get<Viewer>();
  const Aabb& view = editor_.get<Camera>().screen;
  const float rate = bench.scene().settings.steps_per_second;
  if (!gif_) {
    size_ = glm::ivec2(size_of(view));
    gif_.emplace(size_.x, size_.y);
    stride_ = std::max(static_cast<int>(std::lround(rate / frames_per_second)),
                       (animation.last - animation.first) / most_frames + 1);
    step_before_ = bench.step();
    return bench.go_to(step_ = animation.first);
  }
  if (size_ != glm::ivec2(size_of(view)))
    throw Error("The view changed its size, so the animation was not written.");
  if (bench.timeline().step() != step_ && !bench.busy() &&
      !editor_.get<ActionQueue>().error.empty())
    throw Error(editor_.get<ActionQueue>().error);
  if (bench.step() != step_ || bench.direction() != 0 || bench.moment()) return bench.go_to(step_);
  if (bench.busy() || editor_.testing() || editor_.get<Dialog>().was_drawn || lacks_glyphs())
    return;

  const int next = std::min(step_ + stride_, animation.last);
  const auto time_of = [&](int step) {
    return std::lround(100.0 * (step - animation.first) / rate);
  };
  const long hundredths = next == step_ ? last_frame_hundredths : time_of(next) - time_of(step_);
  gif_->add(read_pixels(static_cast<int>(view.min.x), window_height - static_cast<int>(view.max.y),
                        size_.x, size_.y),
            static_cast<int>(std::clamp(hundredths, least_hundredths, long{UINT16_MAX})));
  std::string& notice = editor_.get<ActionQueue>().notice;
  if (next != step_) {
    notice =
        "Filming step " + grouped(next) + " of " + grouped(animation.last) + ". Escape cancels.";
    return bench.go_to(step_ = next);
  }
  scene::write_file(animation.path, gif_->finish());
  gif_.reset();
  editor_.get<Scenery>().animation.reset();
  notice = platform::hand_over(animation.path) + ".";
  bench.go_to(step_before_);
}

}  // namespace shove::editor
