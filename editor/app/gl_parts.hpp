#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/gl.hpp"

namespace shove::editor {

/// From the text of shaders/NAME.vert and NAME.frag, which state no version. Throws Error if they
/// do not compile or link.
[[nodiscard]] GLuint make_program(const std::string& name, std::string_view vertex,
                                  std::string_view fragment);

/// Feeds an attribute from the bound buffer of `Instance`s. Integers are scaled to 0..1.
template <typename Instance>
void instance_attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
  const auto* pointer = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(Instance), pointer);
  glVertexAttribDivisor(location, 1);
}

template <typename Item>
void upload(GLenum target, GLuint buffer, const std::vector<Item>& items,
            GLenum usage = GL_STREAM_DRAW) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

}  // namespace shove::editor
