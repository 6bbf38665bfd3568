# Shove's source inside a game's build, by add_subdirectory and by FetchContent.
include(${CMAKE_CURRENT_LIST_DIR}/game.cmake)

# A repository of the working tree, which itself may have changes or be no repository.
set(copy "${WORK}/nested/shove")
file(COPY ${SHOVE_SOURCE}/CMakeLists.txt ${SHOVE_SOURCE}/physics ${SHOVE_SOURCE}/third_party
  DESTINATION "${copy}")
set(git git -C "${copy}" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false)
must(${git} init --quiet --initial-branch=main)
must(${git} add .)
must(${git} commit --quiet --no-verify --message=Copy)

function(check_from_source folder lines)
  write_game("${folder}" "${lines}")
  check_engine_only("${folder}" -DSHOVE_HIGHWAY=OFF ${ARGN})
  file(READ "${folder}/build/compile_commands.json" commands)
  if(NOT commands MATCHES "-ffp-contract=off")
    message(FATAL_ERROR "The engine lacks the flag that determinism needs:\n${commands}")
  endif()
  must(${CMAKE_COMMAND} --install "${folder}/build" --prefix "${folder}/prefix")
  file(GLOB_RECURSE tests "${folder}/build/CTestTestfile.cmake")
  if(tests OR EXISTS "${folder}/prefix")
    message(FATAL_ERROR "The game got Shove's tests or install rules")
  endif()
endfunction()

# File by file, as most games build: a unity batch would hide a missing #include.
markdown_block(${manual}/install.md cmake add_subdirectory lines)
check_from_source("${WORK}/nested" "${lines}")

markdown_block(${manual}/install.md cmake FetchContent lines)
string(REPLACE file:///path/to/shove "\"file://${copy}\"" lines "${lines}")
check_from_source("${WORK}/fetched" "${lines}" -DCMAKE_UNITY_BUILD=ON)
