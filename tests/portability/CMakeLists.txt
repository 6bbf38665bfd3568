# These programs are here because a foreign build has no test libraries.
add_executable(shove-world-hashes ../physics/print_hashes.cpp)
shove_target(shove-world-hashes)
target_include_directories(shove-world-hashes PRIVATE ..)
target_link_libraries(shove-world-hashes PRIVATE shove::physics)
set_target_properties(shove-world-hashes PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SHOVE_TESTS}>>)

# One busy game in C++ and in C. tests/bindings has it in Lua and JavaScript too.
if(SHOVE_C AND NOT EMSCRIPTEN)
  add_executable(busy-cpp ../bindings/busy.cpp)
  shove_target(busy-cpp)
  target_link_libraries(busy-cpp PRIVATE shove::scene)
  add_executable(busy-c ../bindings/busy.c)
  shove_c_program(busy-c)
  if(SHOVE_TESTS)
    set_target_properties(busy-c busy-cpp PROPERTIES EXCLUDE_FROM_ALL OFF)
  endif()
endif()

# For the window tests, here and under Wine: a game to watch, and the editor with a part that
# reports what it shows.
if(TARGET shove-editor AND NOT EMSCRIPTEN)
  add_executable(horde-game ../window/horde_game.cpp)
  target_link_libraries(horde-game PRIVATE shove::scene)
  add_executable(driven-editor WIN32 ../window/places.cpp ../editor/shown_text.cpp)
  target_link_libraries(driven-editor PRIVATE shove_editor_app)
  foreach(program horde-game driven-editor)
    shove_target(${program})
    target_include_directories(${program} PRIVATE .. ../editor)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
      EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SHOVE_TESTS}>>)
  endforeach()
endif()
