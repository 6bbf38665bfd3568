# Here too, and not only in tests/physics, because a foreign build has no test libraries.
add_executable(shove-world-hashes ../physics/print_hashes.cpp)
shove_target(shove-world-hashes)
target_include_directories(shove-world-hashes PRIVATE ..)
target_link_libraries(shove-world-hashes PRIVATE shove::physics)
set_target_properties(shove-world-hashes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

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

# The game that tests/windows attaches the editor to.
if(WIN32 AND SHOVE_SCENE AND NOT SHOVE_TESTS)
  add_executable(horde-game ../window/horde_game.cpp)
  shove_target(horde-game)
  target_include_directories(horde-game PRIVATE ..)
  target_link_libraries(horde-game PRIVATE shove::scene)
endif()
