shove_suite(scene
  SOURCES check_test.cpp file_test.cpp game_test.cpp reader_test.cpp recorder_test.cpp
    runner_test.cpp shrink_test.cpp support.cpp transform.cpp transform_test.cpp
  LIBRARIES shove::scene)

shove_add_scene_tests(../scenes LABELS scenes)
