#pragma once

#include <initializer_list>

#include <shove/body.hpp>

#include "ui/agenda.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// What a line of fields needs.
struct BodyFields {
  Workbench& bench;
  Agenda& agenda;
};

/// Finds a number in a body; null if the body has none such.
using Field = float* (*)(BodyDef&);

/// A line of one or two numbers, if `def` has them. An edit goes to every selected body. An empty
/// field stands for infinity.
void number_line(BodyFields& form, BodyDef def, const char* label,
                 std::initializer_list<Field> fields, float keep_free = 0);

}  // namespace shove::editor
