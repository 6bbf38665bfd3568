#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

#include <shove/error.hpp>

#include "app/offscreen.hpp"

namespace shove::editor {
namespace {

/// It needs no display.
class SurfacelessContext {
 public:
  SurfacelessContext()
      : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    EGLContext context = eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display_, nullptr, nullptr, attributes)
                             : nullptr;
    if (!context || !eglMakeCurrent(display_, nullptr, nullptr, context) ||
        !gladLoadGL(eglGetProcAddress)) {
      eglTerminate(display_);
      throw Error("cannot make an OpenGL 3.3 context with EGL; install Mesa (libgl1-mesa-dri)");
    }
  }
  SurfacelessContext(const SurfacelessContext&) = delete;
  SurfacelessContext& operator=(const SurfacelessContext&) = delete;
  ~SurfacelessContext() {
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglTerminate(display_);
  }

 private:
  EGLDisplay display_;
};

}  // namespace

std::shared_ptr<void> make_offscreen_context() { return std::make_shared<SurfacelessContext>(); }

}  // namespace shove::editor
