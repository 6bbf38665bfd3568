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

set(font ${CMAKE_CURRENT_BINARY_DIR}/assets/font.cpp)
set_source_files_properties(${font} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake)
add_custom_command(OUTPUT ${font} DEPENDS ${INTER_SEMIBOLD} ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DINPUT=${INTER_SEMIBOLD} -DOUTPUT=${font} -P ${script})

add_library(shove_example_window STATIC window.cpp ${font})
shove_target(shove_example_window)
target_link_libraries(shove_example_window
  PUBLIC shove::physics glfw PkgConfig::imgui
  PRIVATE OpenGL::OpenGL CLI11::CLI11)

foreach(name dungeon words)
  add_executable(shove-example-${name} ${name}.cpp)
  shove_target(shove-example-${name})
  target_link_libraries(shove-example-${name} PRIVATE shove_example_window)
endforeach()
target_link_libraries(shove-example-dungeon PRIVATE shove::scene)
