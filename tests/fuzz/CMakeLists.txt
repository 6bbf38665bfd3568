option(SHOVE_FUZZ "Build the libFuzzer programs; ./dev fuzz sets the compiler and its flags" OFF)

add_library(shove_fuzz_targets STATIC compact_targets.cpp map_target.cpp scene_target.cpp
  world_target.cpp)
shove_target(shove_fuzz_targets)
target_compile_options(shove_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(shove_fuzz_targets PRIVATE ..)
target_link_libraries(shove_fuzz_targets PUBLIC shove_scene_insides)

shove_suite(fuzz SOURCES replay_test.cpp LIBRARIES shove_fuzz_targets)

if(SHOVE_FUZZ)
  foreach(name map recording scene snapshot stream world)
    add_executable(fuzz-${name} entry.cpp)
    shove_target(fuzz-${name})
    target_compile_definitions(fuzz-${name} PRIVATE SHOVE_FUZZ_TARGET=try_${name})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE shove_fuzz_targets)
  endforeach()
endif()
