# The headers, the libraries, the shove command, and the files that find_package(shove) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shove)
get_target_property(physics_links shove_physics LINK_LIBRARIES)
if(hwy::hwy IN_LIST physics_links)
  set(uses_highway ON)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/physics/include/ TYPE INCLUDE)
if(SHOVE_SCENE)
  install(TARGETS shove_scene shove EXPORT shove-targets)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/shove-scene-tests.cmake DESTINATION ${package_folder})
endif()
install(EXPORT shove-targets NAMESPACE shove:: DESTINATION ${package_folder})

configure_file(${CMAKE_CURRENT_LIST_DIR}/shove-config.cmake.in package/shove-config.cmake @ONLY)
write_basic_package_version_file(package/shove-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/package/ DESTINATION ${package_folder})
