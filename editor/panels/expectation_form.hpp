#pragma once

#include <cstddef>

#include "ui/action_queue.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// The one number that stands on an expectation's row, from `left` pixels on.
void draw_main_number(Workbench& bench, ActionQueue& actions, std::size_t index, float left);
/// A field for each of its steps and values.
void draw_expectation_form(Workbench& bench, ActionQueue& actions, std::size_t index);

}  // namespace shove::editor
