include(doctest)

add_library(shove_test_main STATIC main.cpp)
target_link_libraries(shove_test_main PUBLIC doctest::doctest)

# shove_suite(NAME SOURCES file... LIBRARIES target...) makes one doctest program and its CTest case.
function(shove_suite name)
  cmake_parse_arguments(SUITE "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}-tests ${SUITE_SOURCES})
  shove_target(${name}-tests)
  target_link_libraries(${name}-tests PRIVATE shove_test_main ${SUITE_LIBRARIES})
  target_compile_definitions(${name}-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    SHOVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}-tests PRIVATE -O1)
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}-tests)
endfunction()

if(SHOVE_SCENE)
  add_subdirectory(scene)
  add_subdirectory(cli)
  add_subdirectory(fuzz)
endif()
add_subdirectory(bench)
add_subdirectory(physics)

if(TARGET shove-editor)
  add_subdirectory(editor)
  add_subdirectory(window)
  add_subdirectory(examples)
endif()
