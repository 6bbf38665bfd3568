#pragma once

// OpenGL 3.3, or WebGL 2. The editor uses only what both have.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

#include "platform/host.hpp"

namespace shove::editor {

inline constexpr const char* glsl_version =
    platform::in_browser ? "#version 300 es" : "#version 330 core";

}  // namespace shove::editor
