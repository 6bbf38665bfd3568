add_executable(shove-example-record record_jam.cpp)
shove_target(shove-example-record)
target_link_libraries(shove-example-record PRIVATE shove::scene)
