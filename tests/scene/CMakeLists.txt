include(fmt)

shove_suite(scene
  SOURCES api_test.cpp check_test.cpp compact_test.cpp file_test.cpp game_test.cpp keeping_test.cpp live_test.cpp map_files_test.cpp
    map_geometry_test.cpp map_ldtk_test.cpp map_objects_test.cpp map_options_test.cpp map_rules_test.cpp maps.cpp
    reach_test.cpp reader_test.cpp recorder_test.cpp runner_test.cpp shrink_test.cpp support.cpp
    sweep_test.cpp transform.cpp transform_test.cpp
  LIBRARIES shove_scene_insides)
target_include_directories(scene-tests PRIVATE ..)
# Its sources all include the same headers, so a unity build takes them in one batch.
set_target_properties(scene-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_executable(shove-load-bench load_bench.cpp reach_bench.cpp recording_bench.cpp)
target_include_directories(shove-load-bench PRIVATE ..)
shove_target(shove-load-bench)
target_link_libraries(shove-load-bench PRIVATE shove_scene_insides fmt::fmt)

shove_add_scene_tests(../scenes LABELS scenes)
