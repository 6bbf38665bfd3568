#pragma once

#include <span>

#include "workbench/frame.hpp"

// Each sets Frame::focus, unless one of the two is the bounds or is gone.

namespace shove::editor {

/// Two selected bodies, or one and the neighbour that matters most to it. `pairs` are traced at the
/// poses shown. With `at_contacts`, those are also the poses of the frame's contacts.
void focus_on_selection(Frame& frame, std::span<const TracePair> pairs, bool at_contacts);
void focus_on_test(Frame& frame, const TracePair& pair);
/// Also sets Frame::push. The pair is taken back to where it was before the push.
void focus_on_push(Frame& frame, TracePush push, const Trace& trace);

/// Beyond so many pairs of parts, FocusPair::way_out is not looked for.
inline constexpr std::size_t most_parts_for_way_out = 1024;

}  // namespace shove::editor
