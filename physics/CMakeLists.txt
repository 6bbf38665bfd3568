include(glm)

add_library(shove_physics INTERFACE)
add_library(shove::physics ALIAS shove_physics)
target_include_directories(shove_physics INTERFACE include)
target_link_libraries(shove_physics INTERFACE glm::glm)
