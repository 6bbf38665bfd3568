#pragma once

// Each draws into the present ImGui window.

namespace shove::editor {

struct Editor;

void draw_menu_bar(Editor& editor);
void draw_toolbar(Editor& editor);
void draw_status_bar(Editor& editor);
void draw_viewport(Editor& editor);
void draw_intervals(Editor& editor);
void draw_timeline(Editor& editor);
void draw_body_list(Editor& editor);
void draw_inspector(Editor& editor);
void draw_settings(Editor& editor);
void draw_minkowski(Editor& editor);
void draw_step(Editor& editor);
void draw_why(Editor& editor);
void draw_contacts(Editor& editor);
void draw_events(Editor& editor);
void draw_breakpoints(Editor& editor);

}  // namespace shove::editor
