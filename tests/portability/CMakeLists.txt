# Here too, and not only in tests/physics, because a foreign build has no test libraries.
add_executable(shove-world-hashes ../physics/print_hashes.cpp)
shove_target(shove-world-hashes)
target_include_directories(shove-world-hashes PRIVATE ..)
target_link_libraries(shove-world-hashes PRIVATE shove::physics)
set_target_properties(shove-world-hashes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
