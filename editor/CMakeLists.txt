include(gif)
include(imgui)
include(inter)
include(json)
include(muparser)
include(stb)
include(xtl)
find_package(Threads REQUIRED)

# The document, the timeline and the debugger's logic: no ImGui and no GL.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS debug/*.cpp document/*.cpp storage/*.cpp testing/*.cpp
  timeline/*.cpp workbench/*.cpp)
add_library(shove_editor_model STATIC ${sources})
shove_target(shove_editor_model)
target_include_directories(shove_editor_model PUBLIC .)
target_include_directories(shove_editor_model SYSTEM PRIVATE ${SHOVE_XTL_HEADERS})
target_link_libraries(shove_editor_model PUBLIC shove_platform shove::scene
  PRIVATE nlohmann_json::nlohmann_json muparser::muparser shove_stb Threads::Threads)

# The interface: ImGui, but no window and no GL.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS commands/*.cpp overlays/*.cpp panels/*.cpp shell/*.cpp
  tools/*.cpp ui/*.cpp view/*.cpp)
list(FILTER sources EXCLUDE REGEX "(/system_fonts_[a-z]+|_page)\\.cpp$")
add_library(shove_editor_ui STATIC ${sources})
shove_target(shove_editor_ui)
# Few batches: each costs a whole reading of the headers.
set_target_properties(shove_editor_ui PROPERTIES UNITY_BUILD_BATCH_SIZE 20)
target_link_libraries(shove_editor_ui PUBLIC shove_editor_model shove_imgui PRIVATE shove_stb)
if(WIN32)
  target_sources(shove_editor_ui PRIVATE view/system_fonts_gdi.cpp)
  # The macros of windows.h must not reach other files.
  set_source_files_properties(app/glfw.cpp view/system_fonts_gdi.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
elseif(EMSCRIPTEN)
  target_sources(shove_editor_ui PRIVATE ui/opener_page.cpp view/system_fonts_page.cpp)
else()
  include(fontconfig)
  target_sources(shove_editor_ui PRIVATE view/system_fonts_fontconfig.cpp)
  target_link_libraries(shove_editor_ui PRIVATE Fontconfig::Fontconfig)
endif()

# The table of parts, in the order of their menus and tabs. `why_panel` stands for the function
# `void add_why_panel(Parts&)`, which panels/why.cpp defines.
set(parts
  file_commands share_commands quit_commands edit_commands clipboard_commands arrange_commands
  run_commands game_commands debug_commands test_commands
  select_tool shape_tool polygon_tool wall_tool room_tool brush_tool ruler_tool probe_tool
  repeat_tool chase_tool expected_box_tool parts_tool snap_commands
  view_commands
  map_objects_overlay reach_overlay sweep_fan_overlay
  mtvs_overlay minkowski_overlay contacts_overlay loads_overlay boxes_overlay velocities_overlay
  trails_overlay why_overlay labels_overlay intervals_overlay ground_overlay legend_overlay
  traits_overlay queries_overlay moment_overlay other_run_overlay failures_overlay banners_overlay
  caption_overlay
  menu_bar_panel toolbar_panel body_list_panel viewport_panel intervals_panel timeline_panel
  status_bar_panel
  step_panel why_panel contacts_panel events_panel breakpoints_panel compare_panel
  inspector_panel traits_panel pair_panel settings_panel
  minkowski_panel expectations_panel suite_panel script_panel probe_panel map_panel
  repeat_panel brush_panel)
list(TRANSFORM parts REPLACE ".+" "void add_\\0(Parts& parts)" OUTPUT_VARIABLE declarations)
list(TRANSFORM parts REPLACE ".+" "add_\\0(parts)" OUTPUT_VARIABLE calls)
file(CONFIGURE OUTPUT part_table.hpp CONTENT "namespace shove::editor {
class Parts; ${declarations}; inline void add_all(Parts& parts) { ${calls}; }
}\n")
target_include_directories(shove_editor_ui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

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

# What draws it, in a window or in a page.
set(app_sources backdrop_renderer filming frames gif gl_parts input pixels renderer)
list(TRANSFORM app_sources REPLACE .+ ${CMAKE_CURRENT_SOURCE_DIR}/app/\\0.cpp)
if(EMSCRIPTEN)
  add_subdirectory(page)
  return()
endif()

include(cli11)
include(gl)
include(glad)
include(glfw)
# The program, as objects, so that the window tests can link a copy that reports what it shows.
add_library(shove_editor_app OBJECT ${app_sources}
  app/glfw.cpp app/glfw_input.cpp app/main.cpp app/screenshot.cpp app/window.cpp)
shove_target(shove_editor_app)
target_link_libraries(shove_editor_app PUBLIC shove_editor_ui
  PRIVATE shove_glad shove_stb glfw CLI11::CLI11 GIF::GIF)
target_compile_definitions(shove_editor_app PRIVATE GLFW_INCLUDE_NONE EGL_NO_X11)
if(WIN32 OR APPLE)
  target_sources(shove_editor_app PRIVATE app/offscreen_glfw.cpp)
else()
  target_sources(shove_editor_app PRIVATE app/offscreen_egl.cpp)
  target_link_libraries(shove_editor_app PRIVATE OpenGL::EGL)
endif()
if(MSVC)
  target_link_options(shove_editor_app INTERFACE /ENTRY:mainCRTStartup)
endif()

add_executable(shove-editor WIN32)
target_link_libraries(shove-editor PRIVATE shove_editor_app)
