#pragma once

struct GLFWwindow;

namespace shove::editor {

class Input;

/// Takes over the window's input callbacks and user pointer. `input` must outlive it.
void send_input(GLFWwindow* window, Input& input);

}  // namespace shove::editor
