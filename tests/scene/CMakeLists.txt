include(fmt)

shove_suite(scene
  SOURCES check_test.cpp compact_test.cpp file_test.cpp game_test.cpp live_test.cpp map_files_test.cpp map_geometry_test.cpp
    map_rules_test.cpp maps.cpp reader_test.cpp recorder_test.cpp runner_test.cpp shrink_test.cpp
    support.cpp transform.cpp transform_test.cpp
  LIBRARIES shove_scene_insides)
target_include_directories(scene-tests PRIVATE ..)

add_executable(shove-load-bench load_bench.cpp recording_bench.cpp)
target_include_directories(shove-load-bench PRIVATE ..)
shove_target(shove-load-bench)
target_link_libraries(shove-load-bench PRIVATE shove_scene_insides fmt::fmt)

shove_add_scene_tests(../scenes LABELS scenes)
