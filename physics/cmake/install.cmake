# The headers, the libraries, and the files that find_package and pkg-config read.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shove)
set(headers ${PROJECT_SOURCE_DIR}/physics/include/)

install(DIRECTORY ${headers} TYPE INCLUDE PATTERN scene EXCLUDE)
install(TARGETS shove_physics EXPORT shove-targets)
install(EXPORT shove-targets NAMESPACE shove:: DESTINATION ${package_folder})
if(SHOVE_SCENE)
  install(DIRECTORY ${headers}shove/scene DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/shove)
  install(TARGETS shove_scene shove_maps shove EXPORT shove-scene-targets)
  install(EXPORT shove-scene-targets NAMESPACE shove:: DESTINATION ${package_folder})
  install(FILES ${PROJECT_SOURCE_DIR}/physics/scene/cmake/shove-scene-tests.cmake
    DESTINATION ${package_folder})
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/shove-config.cmake.in package/shove-config.cmake @ONLY)
write_basic_package_version_file(package/shove-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})

# Relative to the file itself, so that a tarball works wherever it is unpacked.
file(RELATIVE_PATH headers_from_libraries
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/shove.pc.in shove.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/shove.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
