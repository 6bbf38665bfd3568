# What the scripts here share: a game in a folder of its own, made of the manual's code.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../docs/blocks.cmake)
set(manual ${SHOVE_SOURCE}/docs)
file(REMOVE_RECURSE "${WORK}")

function(must)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Writes the program and the CMakeLists.txt. `lines` take Shove in.
function(write_game folder lines)
  markdown_block(${manual}/game.md cpp "int main" program)
  file(WRITE "${folder}/main.cpp" "${program}")
  markdown_block(${manual}/install.md cmake add_executable start)
  file(WRITE "${folder}/CMakeLists.txt" "${start}${lines}")
endfunction()

function(configure_game folder)
  must(${CMAKE_COMMAND} -S "${folder}" -B "${folder}/build" -G "${GENERATOR}" --no-warn-unused-cli
    "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}"
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ${ARGN})
endfunction()

function(build_game folder)
  configure_game("${folder}" ${ARGN})
  must(${CMAKE_COMMAND} --build "${folder}/build")
endfunction()

function(play_game program)
  execute_process(COMMAND "${program}" ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  if(NOT output MATCHES "^The crate is home")
    message(FATAL_ERROR "${program} said: ${output}")
  endif()
endfunction()

# Hides every package but glm.
set(hidden CLI11 doctest fmt glfw3 hwy nlohmann_json OpenGL PkgConfig pugixml ZLIB zstd)
list(TRANSFORM hidden REPLACE .+ -DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON)

# Builds and plays it with those hidden, and checks that no flag of ours reaches it.
function(check_engine_only folder)
  build_game("${folder}" ${hidden} ${ARGN})
  play_game("${folder}/build/game")

  file(READ "${folder}/build/compile_commands.json" commands)
  string(REGEX MATCH "\"command\": [^\n]*CMakeFiles/game\\.dir[^\n]*" command "${commands}")
  if(FLAGS)
    string(REPLACE "${FLAGS}" "" command "${command}")
  endif()
  if(NOT command OR command MATCHES " -[DfmOW]")
    message(FATAL_ERROR "The game is compiled with flags that it did not ask for: ${command}")
  endif()
endfunction()
