# What releases have promised. tests/docs compiles the programs in manual-*.md.
shove_suite(release SOURCES frozen_files_test.cpp LIBRARIES shove::scene)

if(SHOVE_C)
  add_executable(release-c-tests c_api_test.c)
  shove_c_program(release-c-tests)
  set_target_properties(release-c-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME release/c COMMAND release-c-tests)
endif()
