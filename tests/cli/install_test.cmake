# Installs Shove, then builds and tests outside_game/ against the installed copy alone.

function(must)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(game "${WORK}/my game")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/outside_game/" DESTINATION "${game}")
must(${CMAKE_COMMAND} --install "${SHOVE_BUILD}" --prefix "${WORK}/prefix")
must(${CMAKE_COMMAND} -S "${game}" -B "${WORK}/build" -G "${GENERATOR}"
  "-DCMAKE_PREFIX_PATH=${WORK}/prefix" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}")
must(${CMAKE_COMMAND} --build "${WORK}/build")
must(${CMAKE_CTEST_COMMAND} --test-dir "${WORK}/build" --output-on-failure --no-tests=error)

# A new scene becomes a test by being there, and a wrong one fails.
file(READ "${game}/scenes/push.json" scene)
string(REPLACE "[4.5, 0]" "[3, 0]" scene "${scene}")
file(WRITE "${game}/scenes/more/wrong place.json" "${scene}")
must(${CMAKE_COMMAND} --build "${WORK}/build")
execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --test-dir "${WORK}/build" OUTPUT_VARIABLE output
  ERROR_QUIET)
if(NOT output MATCHES "1 tests failed out of 3.*scenes/more/wrong place")
  message(FATAL_ERROR "The wrong scene did not fail as a test of its own:\n${output}")
endif()
