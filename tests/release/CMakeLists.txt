# What is released and must keep working. Add to these files, but change nothing that they hold.
shove_suite(release SOURCES characters_test.cpp engine_api_test.cpp engine_additions_test.cpp
  maps_test.cpp recordings_test.cpp scene_api_test.cpp version_1_test.cpp
  LIBRARIES shove::scene)
target_include_directories(release-tests PRIVATE ../scene ${PROJECT_SOURCE_DIR}/physics/scene)

add_test(NAME release/whole-api COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/whole_api.sh)
