add_executable(shove-example-record record_jam.cpp)
shove_target(shove-example-record)
target_link_libraries(shove-example-record PRIVATE shove::scene)

if(NOT SHOVE_EDITOR)
  return()
endif()
include(cli11)
include(gl)
include(glfw)
include(imgui)
include(inter)

add_library(shove_example_window STATIC window.cpp)
shove_embed(shove_example_window example::font_file ${INTER_SEMIBOLD})
shove_target(shove_example_window)
target_link_libraries(shove_example_window
  PUBLIC shove::physics glfw shove_imgui
  PRIVATE ${SHOVE_OPENGL} CLI11::CLI11)

foreach(name dungeon survivors words)
  add_executable(shove-example-${name} ${name}.cpp)
  shove_target(shove-example-${name})
  target_link_libraries(shove-example-${name} PRIVATE shove_example_window)
endforeach()
target_link_libraries(shove-example-dungeon PRIVATE shove::scene)
# It reads the map where it lies, so that a change made in Tiled needs no new build.
target_compile_definitions(shove-example-dungeon PRIVATE
  DUNGEON_MAP="${CMAKE_CURRENT_SOURCE_DIR}/dungeon.tmj")
