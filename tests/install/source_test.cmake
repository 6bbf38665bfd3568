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

set(options -DSHOVE_HIGHWAY=OFF -DCMAKE_UNITY_BUILD=ON)
set(hashes "add_executable(hashes \"${SHOVE_SOURCE}/tests/physics/print_hashes.cpp\")
target_include_directories(hashes PRIVATE \"${SHOVE_SOURCE}/tests\")
target_compile_options(hashes PRIVATE -ffp-contract=off)
target_link_libraries(hashes PRIVATE shove::physics)\n")

set(fetched "${WORK}/fetched")
markdown_block(${manual}/install.md cmake FetchContent lines)
string(REPLACE file:///path/to/shove "\"file://${copy}\"" lines "${lines}")
write_game("${fetched}" "${lines}${hashes}")
check_engine_only("${fetched}" ${options})

# That engine is unoptimised, with assertions and without Highway. It must give the real one's bits.
execute_process(COMMAND "${fetched}/build/hashes" OUTPUT_VARIABLE plain COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${SHOVE_BUILD}/bin/shove-world-hashes" OUTPUT_VARIABLE real
  COMMAND_ERROR_IS_FATAL ANY)
if(NOT plain STREQUAL real)
  message(FATAL_ERROR "The plain engine gives\n${plain}and the real one\n${real}")
endif()

# The other way must compile everything alike, so it need not be built too.
set(nested "${WORK}/nested")
markdown_block(${manual}/install.md cmake add_subdirectory lines)
write_game("${nested}" "${lines}${hashes}")
configure_game("${nested}" ${hidden} ${options})
file(READ "${nested}/build/compile_commands.json" commands)
file(READ "${fetched}/build/compile_commands.json" expected)
string(REPLACE build/_deps/shove-src shove expected "${expected}")
string(REPLACE _deps/shove-build shove expected "${expected}")
string(REPLACE "${fetched}" "${nested}" expected "${expected}")
if(NOT commands STREQUAL expected)
  message(FATAL_ERROR "add_subdirectory compiles\n${commands}\nand FetchContent\n${expected}")
endif()
if(NOT commands MATCHES "-ffp-contract=off[^\n]*shove_physics")
  message(FATAL_ERROR "The engine lacks the flag that determinism needs:\n${commands}")
endif()

foreach(folder IN ITEMS "${fetched}" "${nested}")
  must(${CMAKE_COMMAND} --install "${folder}/build" --prefix "${folder}/prefix")
  file(GLOB_RECURSE tests "${folder}/build/CTestTestfile.cmake")
  if(tests OR EXISTS "${folder}/prefix")
    message(FATAL_ERROR "The game got Shove's tests or install rules")
  endif()
endforeach()
