include(cli11)
include(fmt)
include(peers)

add_library(shove_workloads STATIC crowds.cpp workload.cpp)
shove_target(shove_workloads)
target_include_directories(shove_workloads PUBLIC ..)
target_link_libraries(shove_workloads PUBLIC shove::physics)

add_executable(shove-bench box2d_engine.cpp chipmunk_engine.cpp engines.cpp main.cpp measure.cpp plot.cpp report.cpp)
shove_target(shove-bench)
target_link_libraries(shove-bench PRIVATE shove_workloads CLI11::CLI11 fmt::fmt ${CHIPMUNK_LIBRARY})
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(TARGET box2d::box2d)
  target_compile_definitions(shove-bench PRIVATE SHOVE_HAS_BOX2D)
  target_link_libraries(shove-bench PRIVATE box2d::box2d)
endif()
if(SHOVE_C)
  target_sources(shove-bench PRIVATE c_engine.cpp)
  target_compile_definitions(shove-bench PRIVATE SHOVE_HAS_C)
  target_link_libraries(shove-bench PRIVATE shove::c)
endif()

add_test(NAME bench COMMAND shove-bench --bodies 100 --steps 70 --json)
set_tests_properties(bench PROPERTIES PASS_REGULAR_EXPRESSION "\"shove\", \"workload\": \"asleep\"")

add_test(NAME bench-report COMMAND sh -ec [[
  mkdir -p report; cp "$1" report/page.md; rm -rf report/images
  "$0" --report report/page.md --bodies 100 --steps 61 --runs 1
  grep -q '^### 100 bodies' report/page.md; grep -q '^## Method' report/page.md
  grep -q '>asleep<' report/images/performance.svg]]
  $<TARGET_FILE:shove-bench> ${PROJECT_SOURCE_DIR}/docs/performance.md)

add_subdirectory(frame)
add_executable(shove-snapshot-bench snapshots.cpp)
shove_target(shove-snapshot-bench)
target_link_libraries(shove-snapshot-bench PRIVATE shove::physics)
