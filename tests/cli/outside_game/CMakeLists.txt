cmake_minimum_required(VERSION 3.22)
project(outside_game CXX)

find_package(shove CONFIG REQUIRED)
find_package(doctest CONFIG REQUIRED)
enable_testing()

shove_add_scene_tests(scenes)

add_executable(game-tests game_test.cpp)
target_link_libraries(game-tests PRIVATE shove::scene doctest::doctest)
add_test(NAME game COMMAND game-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
