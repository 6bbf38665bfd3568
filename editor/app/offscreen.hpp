#pragma once

#include <memory>

namespace shove::editor {

/// Makes an OpenGL 3.3 context current, with no window to be seen. It lasts as long as the result.
/// Throws Error.
[[nodiscard]] std::shared_ptr<void> make_offscreen_context();

}  // namespace shove::editor
