# An installed copy, by find_package and by pkg-config.
include(${CMAKE_CURRENT_LIST_DIR}/game.cmake)

# Moved afterwards, as an unpacked tarball is.
set(prefix "${WORK}/prefix")
must(${CMAKE_COMMAND} --install "${SHOVE_BUILD}" --prefix "${WORK}/elsewhere" OUTPUT_QUIET)
file(RENAME "${WORK}/elsewhere" "${prefix}")

set(game "${WORK}/my game")
markdown_block(${manual}/install.md cmake find_package lines)
write_game("${game}" "${lines}")
check_engine_only("${game}" "-DCMAKE_PREFIX_PATH=${prefix}")

file(GLOB_RECURSE pc_file "${prefix}/shove.pc")
cmake_path(GET pc_file PARENT_PATH pc_folder)
set(ENV{PKG_CONFIG_PATH} "${pc_folder}")
markdown_block(${manual}/install.md sh pkg-config line)
string(REGEX REPLACE "^g\\+\\+" "${COMPILER} ${FLAGS}" line "${line}")
must(sh -ec "${line}" WORKING_DIRECTORY "${game}")
play_game("${game}/game")

if(C_API)
  cmake_path(GET pc_folder PARENT_PATH libraries)
  set(ENV{LD_LIBRARY_PATH} "${libraries}")
  set(game "${WORK}/c game")
  markdown_block(${manual}/c.md c main program)
  file(WRITE "${game}/main.c" "${program}")
  markdown_block(${manual}/c.md sh pkg-config lines)
  must(sh -ec "${lines}" WORKING_DIRECTORY "${game}")
  play_game("${game}/game")

  markdown_block(${manual}/lua.md lua require program)
  file(WRITE "${game}/main.lua" "${program}")
  set(ENV{LUA_PATH} "${prefix}/share/lua/5.1/?.lua")
  play_game(luajit "${game}/main.lua")

  markdown_block(${manual}/csharp.md csharp Main program)
  file(WRITE "${game}/Game.cs" "${program}")
  must(mcs -unsafe -warn:4 -warnaserror "${game}/Game.cs" "${prefix}/include/shove/Shove.cs")
  play_game(mono "${game}/Game.exe")

  unset(ENV{LD_LIBRARY_PATH})
  play_game("${game}/static-game")

  markdown_block(${manual}/c.md cmake find_package lines)
  file(WRITE "${game}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.22)\nproject(game C)\nadd_executable(game main.c)\n${lines}")
  build_game("${game}" "-DCMAKE_PREFIX_PATH=${prefix}" -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON)
  play_game("${game}/build/game")
endif()

file(WRITE "${WORK}/level.cpp" "#include <shove/scene/map.hpp>
int main(int, char** given) { return shove::scene::import_map(given[1]).scene.bodies.size() != 1; }")
must(sh -ec "${COMPILER} ${FLAGS} -std=c++20 level.cpp $(pkg-config --cflags --libs shove-scene) -o level"
  WORKING_DIRECTORY "${WORK}")
must("${WORK}/level" "${SHOVE_SOURCE}/tests/docs/level.tmx")

# The game's own tests, with shove::scene.
set(game "${WORK}/tested game")
markdown_block(${manual}/testing.md cmake shove_add_scene_tests lines)
file(WRITE "${game}/CMakeLists.txt" "cmake_minimum_required(VERSION 3.22)
project(game CXX)
add_executable(game-tests tests.cpp)
${lines}add_test(NAME game COMMAND game-tests WORKING_DIRECTORY \${PROJECT_SOURCE_DIR})\n")
markdown_block(${manual}/testing.md cpp TEST_CASE program)
file(WRITE "${game}/tests.cpp"
  "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n${program}")
markdown_block(${manual}/scene-format.md json shove-scene scene)
file(WRITE "${game}/scenes/push.json" "${scene}")
build_game("${game}" "-DCMAKE_PREFIX_PATH=${prefix}")
must(${CMAKE_CTEST_COMMAND} --test-dir "${game}/build" --output-on-failure --no-tests=error)

# A new scene becomes a test by being there, and a wrong one fails.
string(REPLACE "[4.5, 0]" "[3, 0]" scene "${scene}")
file(WRITE "${game}/scenes/more/wrong place.json" "${scene}")
must(${CMAKE_COMMAND} --build "${game}/build")
execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --test-dir "${game}/build" OUTPUT_VARIABLE output
  ERROR_QUIET)
if(NOT output MATCHES "1 tests failed out of 3.*scenes/more/wrong place")
  message(FATAL_ERROR "The wrong scene did not fail as a test of its own:\n${output}")
endif()

execute_process(COMMAND ${CMAKE_COMMAND} "${game}/build" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON
  OUTPUT_QUIET ERROR_VARIABLE output)
if(NOT output MATCHES "No component scene: it needs fmt")
  message(FATAL_ERROR "The missing library was not named:\n${output}")
endif()
