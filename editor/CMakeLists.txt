include(cli11)
include(gl)
include(glad)
include(glfw)
include(imgui)
include(inter)
include(json)
include(stb)
find_package(Threads REQUIRED)

# The document, the timeline and the debugger's logic: no ImGui and no GL.
add_library(shove_editor_model STATIC
  debug/breakpoint.cpp debug/explanation.cpp debug/script_text.cpp debug/stages.cpp
  debug/step_walk.cpp debug/text.cpp
  document/document.cpp document/edits.cpp document/make_test.cpp document/map_source.cpp
  document/placing.cpp
  storage/backdrop.cpp storage/preferences.cpp storage/recovery.cpp
  testing/job.cpp testing/live_check.cpp testing/suite.cpp
  timeline/checkpoints.cpp timeline/deadline.cpp timeline/run_log.cpp timeline/timeline.cpp
  timeline/trails.cpp
  workbench/driving.cpp workbench/editing.cpp workbench/frame.cpp workbench/probe.cpp
  workbench/rehearsal.cpp workbench/transport.cpp)
shove_target(shove_editor_model)
target_include_directories(shove_editor_model PUBLIC .)
target_link_libraries(shove_editor_model PUBLIC shove::scene
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb Threads::Threads)

# The interface: ImGui, but no window and no GL.
add_library(shove_editor_ui STATIC
  panels/banners.cpp panels/body_fields.cpp panels/body_list.cpp panels/breakpoints.cpp
  panels/contacts.cpp panels/events.cpp panels/expectations.cpp panels/inspector.cpp
  panels/intervals.cpp panels/map.cpp panels/menu_bar.cpp panels/minkowski.cpp panels/pair.cpp
  panels/probe.cpp panels/script.cpp panels/script_lane.cpp panels/settings.cpp
  panels/status_bar.cpp panels/step.cpp panels/suite.cpp panels/timeline.cpp panels/toolbar.cpp
  panels/traits.cpp panels/viewport.cpp panels/why.cpp
  tools/handles.cpp tools/measuring_tools.cpp tools/outline_tools.cpp tools/select_tool.cpp
  tools/shape_tool.cpp
  ui/command_table.cpp ui/commands.cpp ui/dialogs.cpp ui/editor.cpp ui/file_browser.cpp ui/files.cpp
  ui/gallery.cpp ui/housekeeper.cpp ui/main_window.cpp ui/maps.cpp ui/selection_actions.cpp
  ui/test_actions.cpp ui/widgets.cpp
  view/body_batch.cpp view/canvas.cpp view/lanes.cpp view/legend.cpp view/marks.cpp
  view/overlays.cpp view/theme.cpp)
shove_target(shove_editor_ui)
# Three even batches: a fourth would cost a whole reading of the headers.
set_target_properties(shove_editor_ui PROPERTIES UNITY_BUILD_BATCH_SIZE 17)
target_link_libraries(shove_editor_ui PUBLIC shove_editor_model PkgConfig::imgui)

set(assets shove::editor::assets)
shove_embed(shove_editor_ui ${assets}::regular_font ${INTER_REGULAR})
shove_embed(shove_editor_ui ${assets}::bold_font ${INTER_SEMIBOLD})
foreach(name body picture)
  set(stem ${PROJECT_SOURCE_DIR}/shaders/${name})
  shove_embed(shove_editor_ui ${assets}::${name}_vertex_shader ${stem}.vert)
  shove_embed(shove_editor_ui ${assets}::${name}_fragment_shader ${stem}.frag)
endforeach()
shove_embed(shove_editor_ui ${assets}::demo_scene ${CMAKE_CURRENT_SOURCE_DIR}/scenes/dungeon.json)
file(GLOB_RECURSE gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/scenes/*.json)
shove_embed(shove_editor_ui ${assets}::gallery_scenes ${PROJECT_SOURCE_DIR}/tests/scenes ${gallery})

add_executable(shove-editor
  app/backdrop_renderer.cpp app/gl_parts.cpp app/input.cpp app/main.cpp app/renderer.cpp
  app/screenshot.cpp app/window.cpp)
shove_target(shove-editor)
target_link_libraries(shove-editor PRIVATE
  shove_editor_ui shove_glad glfw OpenGL::EGL PkgConfig::stb CLI11::CLI11)
target_compile_definitions(shove-editor PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
