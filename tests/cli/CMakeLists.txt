shove_suite(cli SOURCES commands_test.cpp process.cpp LIBRARIES shove::scene)
target_include_directories(cli-tests PRIVATE ../scene)
target_compile_definitions(cli-tests PRIVATE SHOVE_PROGRAM="$<TARGET_FILE:shove>"
  SHOVE_RECORD_EXAMPLE="$<TARGET_FILE:shove-example-record>")
add_dependencies(cli-tests shove shove-example-record)

add_test(NAME install COMMAND ${CMAKE_COMMAND}
  -DSHOVE_BUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/outside
  -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
