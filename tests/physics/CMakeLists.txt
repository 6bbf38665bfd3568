shove_suite(physics
  SOURCES
    api_test.cpp
    callback_test.cpp
    character_test.cpp
    contact_test.cpp
    corner_shots.cpp
    crowd_test.cpp
    determinism_test.cpp
    every_size_test.cpp
    filter_test.cpp
    geometry_test.cpp
    inner_test.cpp
    path_test.cpp
    push_test.cpp
    query_test.cpp
    rope_test.cpp
    scale_test.cpp
    small_steps_test.cpp
    snapshot_test.cpp
    soak.cpp
    soak_test.cpp
    table_test.cpp
    thread_test.cpp
    trace_test.cpp
    turning_test.cpp
    wall_test.cpp
    world_test.cpp
  LIBRARIES shove_workloads)
target_include_directories(physics-tests PRIVATE ${PROJECT_SOURCE_DIR}/physics/src)

# Its own program, because it replaces operator new.
shove_suite(allocation SOURCES allocation_test.cpp LIBRARIES shove_workloads)

# The engine again under ThreadSanitizer, with the vector kernels.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING
    AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  get_target_property(all_sources shove_physics SOURCES)
  list(TRANSFORM all_sources PREPEND ${PROJECT_SOURCE_DIR}/physics/)
  add_executable(threads-checked threads_checked.cpp ../bench/crowds.cpp ../bench/workload.cpp ${all_sources})
  shove_target(threads-checked)
  set_target_properties(threads-checked PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    EXPORT_COMPILE_COMMANDS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/physics/src/simd/highway_kernels.cpp
    ../bench/crowds.cpp ../bench/workload.cpp threads_checked.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(threads-checked PRIVATE -Og -w -fsanitize=thread)
  target_link_options(threads-checked PRIVATE -fsanitize=thread)
  include(glm)
  find_package(Threads REQUIRED)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES)
    get_target_property(values shove_physics ${property})
    set_property(TARGET threads-checked APPEND PROPERTY ${property} ${values})
  endforeach()
  target_include_directories(threads-checked PRIVATE ..)
  # GCC 12's ThreadSanitizer cannot start under the address randomisation of newer kernels.
  add_test(NAME threads-checked COMMAND sh -c
    [[if setarch -R true; then exec setarch -R "$0"; else exec "$0"; fi]]
    $<TARGET_FILE:threads-checked>)
endif()
