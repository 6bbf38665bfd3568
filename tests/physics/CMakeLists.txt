shove_suite(physics
  SOURCES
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

# The engine again, unoptimised, with assertions and without Highway, must give the same bits as the real one.
get_target_property(engine_sources shove_physics SOURCES)
list(FILTER engine_sources EXCLUDE REGEX highway)
list(TRANSFORM engine_sources PREPEND ${PROJECT_SOURCE_DIR}/physics/)
add_library(shove_plain STATIC ${engine_sources})
shove_target(shove_plain)
set_target_properties(shove_plain PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(shove_plain PRIVATE -O0 -w -UNDEBUG)
target_include_directories(shove_plain PUBLIC ${PROJECT_SOURCE_DIR}/physics/include
  PRIVATE ${PROJECT_SOURCE_DIR}/physics/src)
find_package(Threads REQUIRED)
include(glm)
target_link_libraries(shove_plain PUBLIC glm::glm Threads::Threads)

# And once more under ThreadSanitizer, with the vector kernels.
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

add_library(print_hashes OBJECT print_hashes.cpp)
shove_target(print_hashes)
target_link_libraries(print_hashes PRIVATE shove_workloads)
foreach(engine physics plain)
  add_executable(hashes-${engine} $<TARGET_OBJECTS:print_hashes>)
  target_link_libraries(hashes-${engine} PRIVATE shove_${engine})
  set_target_properties(hashes-${engine} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
add_test(NAME same-bits COMMAND sh -ec [[real=$("$0"); plain=$("$1"); test "$real" = "$plain"]]
  $<TARGET_FILE:hashes-physics> $<TARGET_FILE:hashes-plain>)
