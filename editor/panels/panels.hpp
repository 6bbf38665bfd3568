#pragma once

#include <shove/math.hpp>

// Each draws into the present ImGui window.

namespace shove::editor {

class Canvas;
struct Editor;

void draw_menu_bar(Editor& editor);
void draw_toolbar(Editor& editor);
void draw_status_bar(Editor& editor);
void draw_viewport(Editor& editor);
void draw_banners(Editor& editor, const Canvas& canvas);
void draw_intervals(Editor& editor);
void draw_timeline(Editor& editor);
void draw_body_list(Editor& editor);
void draw_inspector(Editor& editor);
void draw_traits(Editor& editor);
void draw_pair(Editor& editor);
void draw_expectations(Editor& editor);
void draw_suite(Editor& editor);
void draw_script(Editor& editor);
void draw_probe(Editor& editor);
/// The document must have a map.
void draw_map(Editor& editor);
/// Call it straight after the timeline's scrubber.
void draw_script_lane(Editor& editor, const Aabb& lane);
void draw_settings(Editor& editor);
void draw_minkowski(Editor& editor);
void draw_step(Editor& editor);
void draw_why(Editor& editor);
void draw_contacts(Editor& editor);
void draw_events(Editor& editor);
void draw_breakpoints(Editor& editor);

}  // namespace shove::editor
