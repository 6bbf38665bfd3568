#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>

#include <shove/body.hpp>

#include "panels/sweep_strip.hpp"
#include "ui/action_queue.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// What a line of fields needs.
struct BodyFields {
  Workbench& bench;
  ActionQueue& actions;
  SweepStrip& sweep;
  std::optional<std::size_t> part;  ///< Edits go to this part of the selected compound.
};

/// Finds a number in a body; null if the body has none such.
using Field = float* (*)(BodyDef&);

/// A line of one or two numbers, if the body has them. An edit goes to every selected body. An
/// empty field stands for infinity, and a right-click offers a sweep.
void number_line(const BodyFields& form, const BodyDef& shown_def, const char* label,
                 std::initializer_list<Field> fields, float keep_free = 0);

/// The switch between edits from the start and from this step, where there is such a choice.
void edit_time_line(const BodyFields& form);

/// A line of a tool's options, which must outlive the frame. A value out of range is refused.
void option_line(ActionQueue& actions, const char* label, std::initializer_list<float*> values,
                 float least = -max_magnitude, float most = max_magnitude);
/// Likewise for a count from 1 to `most`.
void count_line(ActionQueue& actions, const char* label, int& value, int most);

}  // namespace shove::editor
