option(SHOVE_FUZZ "Build the libFuzzer programs; ./dev fuzz sets the compiler and its flags" OFF)

shove_suite(fuzz SOURCES map_target.cpp replay_test.cpp scene_target.cpp world_target.cpp
  LIBRARIES shove::scene)
target_include_directories(fuzz-tests PRIVATE .. ${PROJECT_SOURCE_DIR}/physics/scene
  ${PROJECT_SOURCE_DIR}/physics/src)

if(SHOVE_FUZZ)
  foreach(name map scene world)
    add_executable(fuzz-${name} entry.cpp ${name}_target.cpp)
    shove_target(fuzz-${name})
    target_include_directories(fuzz-${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/physics/scene
  ${PROJECT_SOURCE_DIR}/physics/src)
    target_compile_definitions(fuzz-${name} PRIVATE SHOVE_FUZZ_TARGET=try_${name})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE $<IF:$<STREQUAL:${name},world>,shove::physics,shove::scene>)
  endforeach()
endif()
