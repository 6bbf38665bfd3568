#include "app/backdrop_renderer.hpp"

#include <utility>

#include "app/gl_parts.hpp"
#include "assets.hpp"

namespace shove::editor {

BackdropRenderer::BackdropRenderer()
    : program_(make_program("picture", assets::picture_vertex_shader(),
                            assets::picture_fragment_shader())) {
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &picture_buffer_);
}

BackdropRenderer::~BackdropRenderer() {
  glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  glDeleteBuffers(1, &picture_buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void BackdropRenderer::draw(const std::shared_ptr<const Backdrop>& backdrop, const Camera& camera,
                            Vec2 display) {
  using Picture = scene::MapPicture;
  if (backdrop != held_) hold(backdrop);
  if (!held_) return;
  glUseProgram(program_);
  const auto set = [&](const char* name, Vec2 value) {
    glUniform2f(glGetUniformLocation(program_, name), value.x, value.y);
  };
  set("view_centre", camera.to_world(display * 0.5F));
  set("view_scale", 2 * camera.scale / display);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, picture_buffer_);
  const Aabb view = camera.visible();
  for (const Backdrop::Run& run : held_->runs) {
    if (!overlaps(run.box, view)) continue;
    // OpenGL 3.3 cannot start at an instance, so the attributes move instead.
    const std::size_t start = run.first * sizeof(Picture);
    const std::size_t corners = start + offsetof(Picture, corners);
    instance_attribute<Picture>(0, 4, GL_FLOAT, start + offsetof(Picture, source));
    instance_attribute<Picture>(1, 4, GL_FLOAT, corners);
    instance_attribute<Picture>(2, 4, GL_FLOAT, corners + 2 * sizeof(Vec2));
    instance_attribute<Picture>(3, 1, GL_FLOAT, start + offsetof(Picture, opacity));
    glBindTexture(GL_TEXTURE_2D, textures_[held_->pictures[run.first].image]);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(run.count));
  }
}

void BackdropRenderer::hold(std::shared_ptr<const Backdrop> backdrop) {
  held_ = std::move(backdrop);
  const Backdrop none;
  const Backdrop& next = held_ ? *held_ : none;
  glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  textures_.clear();
  for (const Backdrop::Image& image : next.images) {
    glGenTextures(1, &textures_.emplace_back());
    glBindTexture(GL_TEXTURE_2D, textures_.back());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.rgba.data());
  }
  upload(GL_ARRAY_BUFFER, picture_buffer_, next.pictures, GL_STATIC_DRAW);
}

}  // namespace shove::editor
