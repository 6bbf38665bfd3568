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
  target_compile_options(${name}-tests PRIVATE $<$<CONFIG:Release>:-Og>)
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name}-tests)
endfunction()

# shove_window_test(NAME SCREEN SCRIPT) runs the script, with the programs' folder, on an X server of
# its own.
function(shove_window_test name screen script)
  # Each looks for a free display from another number, or two that start together would take the same.
  get_property(earlier GLOBAL PROPERTY SHOVE_WINDOW_TESTS)
  set_property(GLOBAL APPEND PROPERTY SHOVE_WINDOW_TESTS ${name})
  list(LENGTH earlier count)
  math(EXPR display "200 + 10 * ${count}")
  # Without -noreset the server restarts whenever a client leaves, and refuses the next meanwhile.
  add_test(NAME ${name} COMMAND xvfb-run -n ${display} -a -s "-screen 0 ${screen}x24 -noreset"
    bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR}/bin)
  # Mesa leaks at exit.
  set_tests_properties(${name} PROPERTIES TIMEOUT 180 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

# A library with sanitizers cannot be loaded into a program that lacks them.
if(TARGET shove_lua AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(test_other_languages ON)
endif()
if(SHOVE_C)
  add_subdirectory(bindings)
endif()
if(SHOVE_SCENE)
  add_subdirectory(scene)
  add_subdirectory(cli)
  add_subdirectory(fuzz)
  add_subdirectory(release)
  add_subdirectory(docs)
  if(SHOVE_INSTALL)
    add_subdirectory(install)
  endif()
endif()
add_subdirectory(bench)
add_subdirectory(physics)
add_test(NAME layers COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)

if(TARGET shove-editor)
  add_subdirectory(editor)
  add_subdirectory(window)
  add_subdirectory(examples)
endif()
