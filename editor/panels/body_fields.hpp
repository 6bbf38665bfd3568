#pragma once

#include <initializer_list>

#include <shove/body.hpp>

namespace shove::editor {

struct Editor;

/// Finds a number in a body; null if the body has none such.
using Field = float* (*)(BodyDef&);

/// A line of one or two numbers, if `def` has them. An edit goes to every selected body. An empty
/// field stands for infinity.
void number_line(Editor& editor, BodyDef def, const char* label,
                 std::initializer_list<Field> fields, float keep_free = 0);

}  // namespace shove::editor
