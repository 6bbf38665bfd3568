#include <thread>

#include <shove/scene/file.hpp>
#include <shove/scene/map.hpp>

#include "app/filming.hpp"
#include "app/front_ends.hpp"
#include "app/gl.hpp"
#include "app/offscreen.hpp"
#include "app/pixels.hpp"
#include "app/renderer.hpp"
#include "ui/dialog.hpp"
#include "ui/scenery.hpp"

namespace shove::editor {
namespace {

/// ImGui needs a few frames to size its tables and dialogs, and to fade a dialog's backdrop in.
constexpr int frames_before_capture = 5;
constexpr double frame_seconds = 0.1;

/// It lives as long as the context.
void bind_new_framebuffer(int width, int height) {
  GLuint framebuffer = 0;
  GLuint color = 0;
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(1, &color);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error("OpenGL cannot draw a picture of " + std::to_string(width) + " by " +
                std::to_string(height) + " pixels");
  }
}

/// The editor with no window.
class Studio {
 public:
  Studio(Editor& editor, const Display& display)
      : width(static_cast<int>(static_cast<float>(display.width) * display.scale.value_or(1))),
        height(static_cast<int>(static_cast<float>(display.height) * display.scale.value_or(1))),
        editor_(editor),
        renderer_(editor, display.scale.value_or(1)) {
    bind_new_framebuffer(width, height);
    for (int frame = 0; frame < frames_before_capture; ++frame) draw();
  }

  /// Once the editor's threads have nothing more to add.
  void draw() {
    editor_.update(0);
    while (editor_.testing()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      editor_.update(0);
    }
    renderer_.draw(width, height, frame_seconds);
  }

  const int width;
  const int height;

 private:
  Editor& editor_;
  decltype(make_offscreen_context()) context_ = make_offscreen_context();
  Renderer renderer_;
};

void refuse_scene_name(const std::string& path, const char* wanted) {
  if (suits(path, DialogKind::save_as) || scene::is_map(path))
    throw Error(path + ": not written: that names a scene or a map; name " + wanted);
}

}  // namespace

void write_screenshot(Editor& editor, const Display& display, const std::string& path) {
  refuse_scene_name(path, "a PNG after --screenshot");
  const Studio studio(editor, display);
  scene::write_file(path, read_png(0, 0, studio.width, studio.height));
}

void write_animation(Editor& editor, const Display& display, const Animation& animation) {
  refuse_scene_name(animation.path, "a GIF after --animation");
  Studio studio(editor, display);
  Filming filming(editor);
  for (editor.get<Scenery>().animation = animation; editor.get<Scenery>().animation;) {
    studio.draw();
    filming.take_frame(studio.height);
  }
}

}  // namespace shove::editor
