# The editor as WebAssembly, for build.sh to put in a page. `page_calls.js` tells the linker which
# functions the page's script will give.
add_executable(shove-editor ${app_sources} ../app/page.cpp)
shove_target(shove-editor)
target_link_libraries(shove-editor PRIVATE shove_editor_ui shove_stb GIF::GIF)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../platform/page_calls.hpp)
file(READ ../platform/page_calls.hpp text)
string(REGEX MATCHALL " page_[a-z_]+\\(" calls "${text}")
list(TRANSFORM calls APPEND ") {}")
list(JOIN calls , calls)
file(CONFIGURE OUTPUT page_calls.js CONTENT "addToLibrary({${calls}});\n")

# Linking at -O2 needs a later Binaryen than conda-forge pairs it with.
set(page_options -O1 -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sENVIRONMENT=web
  "SHELL:--js-library ${CMAKE_CURRENT_BINARY_DIR}/page_calls.js")
target_link_options(shove-editor PRIVATE ${page_options} --no-entry -sMODULARIZE
  -sEXPORT_NAME=loadProgram  -sEXPORTED_RUNTIME_METHODS=FS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS=0 -sDYNAMIC_EXECUTION=0)

add_executable(shove-editor-bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/editor/frame_bench.cpp)
shove_target(shove-editor-bench)
set_target_properties(shove-editor-bench PROPERTIES SUFFIX .html)
target_link_libraries(shove-editor-bench PRIVATE shove_editor_ui)
target_link_options(shove-editor-bench PRIVATE ${page_options} -sSINGLE_FILE)

# The engine is built as for a game. The rest compiles sooner this way.
foreach(target shove-editor shove_editor_model shove_editor_ui shove_imgui shove_stb)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
# No other compiler sees these, and this one's version is fixed.
target_compile_options(shove-editor PRIVATE -Werror)
target_compile_options(shove_platform PRIVATE -Werror)
set_property(SOURCE ../ui/opener_page.cpp ../view/system_fonts_page.cpp
  TARGET_DIRECTORY shove_editor_ui APPEND PROPERTY COMPILE_OPTIONS -Werror)
