if(NOT SHOVE_EDITOR)
  return()
endif()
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
  debug/breakpoint.cpp debug/explanation.cpp debug/script_text.cpp debug/step_walk.cpp
  debug/text.cpp
  document/document.cpp document/edits.cpp document/make_test.cpp document/placing.cpp
  storage/preferences.cpp storage/recovery.cpp
  testing/job.cpp testing/tester.cpp
  timeline/checkpoints.cpp timeline/deadline.cpp timeline/run_log.cpp timeline/timeline.cpp
  timeline/trails.cpp
  workbench/driving.cpp workbench/editing.cpp workbench/frame.cpp workbench/probe.cpp
  workbench/rehearsal.cpp workbench/transport.cpp)
shove_target(shove_editor_model)
target_include_directories(shove_editor_model PUBLIC .)
target_link_libraries(shove_editor_model PUBLIC shove::scene
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

# The interface: ImGui, but no window and no GL.
add_library(shove_editor_ui STATIC
  panels/bars.cpp panels/body_list.cpp panels/breakpoints.cpp panels/inspector.cpp
  panels/intervals.cpp panels/probe.cpp panels/script.cpp panels/settings.cpp
  panels/minkowski.cpp panels/step.cpp panels/tables.cpp panels/timeline.cpp panels/viewport.cpp
  panels/tests.cpp panels/traits.cpp panels/why.cpp
  tools/handles.cpp tools/measuring_tools.cpp tools/outline_tools.cpp tools/select_tool.cpp
  tools/shape_tool.cpp
  ui/command_table.cpp ui/commands.cpp ui/dialogs.cpp ui/editor.cpp ui/files.cpp ui/main_window.cpp
  ui/gallery.cpp ui/housekeeper.cpp ui/theme.cpp ui/widgets.cpp
  view/body_batch.cpp view/canvas.cpp view/lanes.cpp view/legend.cpp view/marks.cpp
  view/overlays.cpp)
shove_target(shove_editor_ui)
target_link_libraries(shove_editor_ui PUBLIC shove_editor_model PkgConfig::imgui)

# Defines the function NAME of ui/assets.hpp, which returns the bytes of FILE. Further arguments
# are files that it depends on.
function(shove_embed name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/assets/${name}.cpp)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${ARGN} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source} -P ${script})
  target_sources(shove_editor_ui PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
shove_embed(regular_font ${INTER_REGULAR})
shove_embed(bold_font ${INTER_SEMIBOLD})
shove_embed(body_vertex_shader ${PROJECT_SOURCE_DIR}/shaders/body.vert)
shove_embed(body_fragment_shader ${PROJECT_SOURCE_DIR}/shaders/body.frag)
shove_embed(demo_scene ${CMAKE_CURRENT_SOURCE_DIR}/scenes/dungeon.json)
file(GLOB_RECURSE gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/scenes/*.json)
shove_embed(gallery_scenes ${PROJECT_SOURCE_DIR}/tests/scenes ${gallery})

add_executable(shove-editor
  app/input.cpp app/main.cpp app/renderer.cpp app/screenshot.cpp app/window.cpp)
shove_target(shove-editor)
target_link_libraries(shove-editor PRIVATE
  shove_editor_ui shove_glad glfw OpenGL::EGL PkgConfig::stb CLI11::CLI11)
target_compile_definitions(shove-editor PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
