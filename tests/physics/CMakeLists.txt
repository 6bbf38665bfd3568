shove_suite(physics
  SOURCES
    contact_test.cpp
    determinism_test.cpp
    filter_test.cpp
    geometry_test.cpp
    push_test.cpp
    query_test.cpp
    soak.cpp
    soak_test.cpp
    trace_test.cpp
    turning_test.cpp
    wall_test.cpp
    world_test.cpp
  LIBRARIES shove_workloads)

# Its own program, because it replaces operator new.
shove_suite(allocation SOURCES allocation_test.cpp LIBRARIES shove_workloads)
