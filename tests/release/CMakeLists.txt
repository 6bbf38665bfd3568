# What is released and must keep working. Add to these files, but change nothing that they hold.
shove_suite(release SOURCES characters_test.cpp engine_api_test.cpp engine_additions_test.cpp
  maps_test.cpp recordings_test.cpp scene_api_test.cpp version_1_test.cpp
  LIBRARIES shove::scene)
target_include_directories(release-tests PRIVATE ../scene ${PROJECT_SOURCE_DIR}/physics/scene)

add_test(NAME release/whole-api COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/whole_api.sh)

if(SHOVE_C)
  add_executable(release-c-tests c_api_test.c)
  shove_c_program(release-c-tests)
  set_target_properties(release-c-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME release/c COMMAND release-c-tests)
endif()
