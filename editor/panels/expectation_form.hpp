#pragma once

#include <cstddef>

#include "ui/agenda.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// The one number that stands on an expectation's row, from `left` pixels on.
void draw_main_number(Workbench& bench, Agenda& agenda, std::size_t index, float left);
/// A field for each of its steps and values.
void draw_expectation_form(Workbench& bench, Agenda& agenda, std::size_t index);

}  // namespace shove::editor
