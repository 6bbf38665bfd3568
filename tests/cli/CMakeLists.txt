shove_suite(cli SOURCES commands_test.cpp process.cpp LIBRARIES shove::scene)
target_include_directories(cli-tests PRIVATE ../scene)
target_compile_definitions(cli-tests PRIVATE SHOVE_PROGRAM="$<TARGET_FILE:shove>"
  SHOVE_RECORD_EXAMPLE="$<TARGET_FILE:shove-example-record>")
add_dependencies(cli-tests shove shove-example-record)
